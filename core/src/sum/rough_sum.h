#pragma once

#include "kernel/rough_points.h"
#include "sum/terms.h"

namespace svm {

/// One function of three or more columns, summed directly in float32. Its error bound is loose, but it clears
/// most points of being violators, and only the rest need float64.
class RoughSum {
 public:
  explicit RoughSum(const Terms& terms);

  /// Gives each target's value, and a bound on its error.
  void evaluate(const Points& targets, Array& values, Array& errors) const;
  /// Estimated nanoseconds for one target.
  [[nodiscard]] double cost() const { return static_cast<double>(sources_.size()) * sources_.cost(); }

 private:
  RoughPoints sources_;
  /// A column a source: its weight, that weight's size, the size times the source's share of the rounding,
  /// and padding. All are over the mass, so that they neither overflow nor vanish.
  Eigen::MatrixXf weights_;
  double mass_;
};

}  // namespace svm
