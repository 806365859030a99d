#pragma once

#include <optional>

#include "kernel/points.h"
#include "solver/problem.h"

namespace svm {

/// A smaller problem whose answer is a good start, for many points under a Gaussian in one or two columns.
///
/// Points that share a small cell, a class and about the same target act almost as one point at their mean,
/// whose box is the sum of theirs. Only those in cells that the margin crosses then remain to be decided. The
/// idea is that of Park and Klabjan's aggregate and iterative disaggregate (Machine Learning 105, 2016).
struct Coarsening {
  /// Gives nothing where too few points would merge.
  static std::optional<Coarsening> of(const Points& points, const Problem& problem);

  /// Shares out a β of the smaller problem among the variables of `whole`.
  [[nodiscard]] Array shareOut(Array beta, const Problem& whole) const;

  Points points;
  Problem problem;
  Indexes cellOf;  ///< For each point of the whole problem, its point in this one.
};

}  // namespace svm
