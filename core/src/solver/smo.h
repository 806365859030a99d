#pragma once

#include <array>
#include <optional>

#include "budget.h"
#include "kernel/rough_points.h"
#include "solver/working_set.h"

namespace svm {

// Sequential minimal optimisation: each step moves the one pair that promises most, by the second-order rule
// of Fan, Chen and Lin (JMLR 6, 2005). `step` returns the pair, or nothing where no pair's residuals differ
// by more than `gap`.

using Pair = std::array<Index, 2>;

/// What a step reads and writes besides β, in one precision.
template <class Scalar>
struct SmoState {
  Scalar* residual;
  Scalar* rise;
  Scalar* fall;
  const Scalar* diagonal;
  std::array<Largest, 2> risers{};  ///< The greatest residual that can rise, in each group.
  bool fresh = true;                ///< `risers` is still to be found.
  bool nearEnd = true;              ///< The last pair was within the gap, so all may be.
  double step = 0;
};

/// In float64, on the set's own residuals.
class Smo {
 public:
  explicit Smo(WorkingSet& set);

  std::optional<Pair> step(double gap, Budget& budget);

 private:
  WorkingSet& set_;
  Array diagonal_;
  SmoState<double> state_;
};

/// In float32, for the radial kernel. It moves the set's β, but keeps the residuals to itself until the end.
class RoughSmo {
 public:
  RoughSmo(WorkingSet& set, double bytes);

  std::optional<Pair> step(double gap, Budget& budget);
  /// Σ|Δβ| so far. Rounding has moved the residuals by about this many of float32's last digits.
  [[nodiscard]] double path() const { return path_; }

  /// Gives the set these residuals, with a bound on their error.
  void commit();
  /// Brings the set's residuals up to date in float64 instead.
  void commitExactly();

 private:
  void boundRecentError();

  WorkingSet& set_;
  ColumnCache<float, RoughPoints> columns_;
  Array startBeta_;
  std::array<double, 2> levels_{};  ///< Subtracted from the residuals, which then keep more digits.
  Eigen::ArrayXXf arrays_;
  SmoState<float> state_;
  double path_ = 0;
  double boundedPath_ = 0;
  Index recentSteps_ = 0;
  double error_ = 0;
};

}  // namespace svm
