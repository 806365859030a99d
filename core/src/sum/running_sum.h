#pragma once

#include "budget.h"
#include "kernel/column_cache.h"
#include "kernel/points.h"

namespace svm {

/// Σ weight·K(x, source) at every source, kept up to date as the weights change.
///
/// Without a bound on a kernel's values, every residual is in doubt after every round. This then costs one
/// column for each weight that has changed, where a fresh sum would cost one for each that is not 0.
class RunningSum {
 public:
  /// The weights start at 0.
  RunningSum(const Points& points, double bytes);

  /// Moves the sums towards these weights, and returns whether they have got there. `restless` lists the
  /// points whose weight is likely to change again, and whose columns are kept.
  bool follow(const Array& weights, const Indexes& restless, Budget& budget);

  [[nodiscard]] double value(Index point) const { return sums_[point]; }
  [[nodiscard]] double error(Index point) const { return rounding_ * columns_.points().norms()[point]; }

 private:
  ColumnCache<double, Points> columns_;
  Array weights_;
  Array sums_;
  Array column_;
  double rounding_ = 0;
};

}  // namespace svm
