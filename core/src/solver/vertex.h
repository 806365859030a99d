#pragma once

#include "svm/matrix.h"

namespace svm {

/// Moves variables to their bounds without changing Σβ·row, until the rows of those left free are linearly
/// independent, as at a vertex of a linear programme.
///
/// Repeated points, or a whole class on the margin, can share their α in many ways. This picks one with few
/// support vectors, as SMO would.
class Vertex {
 public:
  /// One row a variable. It keeps references to all four.
  Vertex(const Matrix& rows, const Array& lower, const Array& upper, Array& beta);

  /// Call it once for each free variable. The variable rises if `sign` is 1, and falls if it is −1.
  void offer(Index v, double sign);

 private:
  void exchange(Index slot, Index v, const Array& parts);

  const Matrix& rows_;
  const Array& lower_;
  const Array& upper_;
  Array& beta_;
  /// The free variables, whose rows are part of a basis. Axes fill its other slots, and are −1 here.
  Indexes slots_;
  Matrix toBasis_;  ///< Turns a row into its parts along that basis.
};

}  // namespace svm
