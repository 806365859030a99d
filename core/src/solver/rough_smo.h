#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "budget.h"
#include "kernel/rough_points.h"
#include "solver/patch.h"
#include "solver/thresholds.h"
#include "solver/working_set.h"
#include "sum/rough_sum.h"

namespace svm {

/// SMO in float32. It moves the set's β, but keeps the residuals to itself until the end.
class RoughSmo {
 public:
  /// Whether float32 is both precise enough and quicker for this set. `shared` may be null.
  static bool suits(const WorkingSet& set, const RoughSum* shared);

  RoughSmo(WorkingSet& set, RoughSum* shared, double bytes);

  /// One step and, where the Gaussian is narrow, a Patch after it.
  std::optional<Pair> step(double gap, Budget& budget);
  [[nodiscard]] Index steps() const { return steps_; }
  /// Estimated nanoseconds spent on columns since the last call. `step` leaves them out.
  double takeWork() { return columns_.takeWork(); }
  /// Rounding has moved a typical residual by about this many of float32's last digits.
  [[nodiscard]] double path() const { return path_ * meanNorm_; }

  /// Gives the set these residuals, with a bound on their error.
  void commit();
  /// Brings the set's residuals up to date in float64 instead, a part at a time. Returns whether it is done.
  bool commitExactly(Budget& budget);

 private:
  /// The members' columns. Where all points have one already, or soon will need one, it is picked from that.
  struct Source : RoughPoints {
    RoughSum* shared;
    const Indexes& places;
    bool everyPoint = std::ranges::equal(places, std::views::iota(Index{0}, std::ssize(places)));

    void column(Index k, float* out) const;
    void columns(const Indexes& chosen, std::span<float* const> out) const;
    [[nodiscard]] Index batch(Index k) const;
  };

  void boundRecentError();
  void solvePatch(int g, double gap, Budget& budget);

  WorkingSet& set_;
  ColumnCache<float, Source> columns_;
  Array startBeta_;
  /// While committing exactly: the changes of β that the residuals still lack.
  Array changes_;
  Indexes moved_;
  std::array<double, 2> levels_{};  ///< Subtracted from the residuals, which then keep more digits.
  Eigen::ArrayX4f arrays_;
  SmoState<float> state_;
  /// Whether the Gaussian is narrow enough for patches. In few columns, many free variables show that.
  bool local_ = set_.points().kernel()->gaussian && set_.points().dimension() <= kFewColumns &&
                set_.freeCount() > kLeastFreeForPatches;
  Patch patch_;
  Index steps_ = 0;
  double meanNorm_ = set_.points().norms().mean();
  double largestNorm_ = set_.points().norms().maxCoeff();
  double path_ = 0;  ///< Σ|Δβ|·norm.
  double boundedPath_ = 0;
  Index recentSteps_ = 0;
  double error_ = 0;
};

}  // namespace svm
