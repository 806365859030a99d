#pragma once

#include "sum/terms.h"

namespace svm {

/// One function summed in float32, which is twice as fast on many columns. Its error bound is loose, but it
/// clears most points of being violators, and only the rest need float64.
class RoughSum {
 public:
  /// Whether there is such a route for these points, and it is the cheaper one.
  static bool suits(const Points& points);

  explicit RoughSum(const Terms& terms);

  /// Gives each target's value, and a bound on its error.
  void evaluate(const Points& targets, Array& values, Array& errors) const;
  /// Estimated nanoseconds for one target.
  [[nodiscard]] double cost() const {
    return static_cast<double>(sources_.size()) / 30 + 0.7 * static_cast<double>(sources_.rows());
  }

 private:
  /// With extra columns, so that one matrix product gives the kernel's exponent, or its base.
  Eigen::MatrixXf sources_;
  Eigen::ArrayXf weights_;
  double mass_;
};

}  // namespace svm
