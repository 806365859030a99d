#pragma once

#include "formula/operand.h"
#include "numeric.h"
#include "svm/error.h"

namespace svm {

/// Sums of many kernel values need some room below the largest float64.
inline constexpr double kLargestValue = 1e280;

/// A kernel has no finite value for two points. Where it is found only their coordinates are known, so
/// whoever knows their rows catches it and names them.
class NotFinite : public Error {
 public:
  NotFinite(double value, Array u, Array v);

  /// The error for two of these points, as the kernel sees them. `numbers` gives each one's number, unless
  /// that is its place.
  [[nodiscard]] Error among(const Matrix& points, const Indexes& numbers = {}) const;
  /// The error for a point to predict, in a block that begins at row `start`, and a support vector.
  [[nodiscard]] Error predicting(const Matrix& block, Index start) const;

 private:
  Array u_;
  Array v_;
};

/// Throws NotFinite unless every values[i], which is K(u[i], v[i]), is finite with room to be summed.
void requireFinite(const Values& values, Operand u, Operand v);

}  // namespace svm
