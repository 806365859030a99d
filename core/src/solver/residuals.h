#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "budget.h"
#include "solver/problem.h"
#include "solver/working_set.h"
#include "sum/kernel_sum.h"
#include "sum/rough_sum.h"

namespace svm {

/// How closely residuals must be known.
struct Accuracy {
  double wanted;
  /// Rounding is far below its bound, so while the answer is still rough, a fresh sum may have a larger one.
  double tolerated;
};

/// Every variable's β and residual, with a bound on each residual's error.
///
/// A round updates only its own members. For the others the bound grows by ‖Δw‖·‖Φ(x)‖, which is all that f
/// can have moved. So points far from the margin need not be summed again, and the certificate still holds.
class Residuals {
 public:
  Residuals(const Points& points, const Problem& problem, double bytes);

  [[nodiscard]] const Variables& variables() const { return variables_; }
  [[nodiscard]] const Array& errors() const { return errors_; }
  [[nodiscard]] const Indexes& free() const { return free_; }
  /// Whether a residual is less accurate than wanted, and `refresh` could improve it.
  [[nodiscard, gnu::always_inline]] bool vague(Index v, const Accuracy& accuracy) const {
    const std::array limits{accuracy.wanted,    accuracy.wanted,    accuracy.tolerated,
                            accuracy.tolerated, accuracy.tolerated, kInfinity};
    return errors_[v] > limits[static_cast<std::size_t>(route_[v])];
  }

  /// Sums the kernel at some variables, each by the next more accurate route.
  void refresh(const Indexes& variables, const Accuracy& accuracy, Budget& budget);
  /// Whether the first route is a sum in float32.
  [[nodiscard]] bool rough() const { return roughSum_.has_value(); }
  /// Estimated nanoseconds to refresh one variable.
  [[nodiscard]] double cost() const { return cost_; }

  /// Takes in a round's result. Returns whether it lowered the objective by more than rounding could.
  bool absorb(const WorkingSet& set);

  /// Repeated rows can share their α in any way. This gives it to as few of them as can hold it, which
  /// changes no residual.
  void mergeRepeats();

  /// Each point's coefficient: the sum of its variables.
  [[nodiscard]] Array coefficients() const;

 private:
  /// How a residual was found since β last changed. A Previous one was fresh just before that.
  enum class Route : std::uint8_t { None, Previous, Rough, Kept, Fast, Precise };

  void prepareSum(double accuracy, Budget& budget);
  void refreshRoughly(const Indexes& variables, bool byChange, Budget& budget);
  [[nodiscard]] Index pointOf(Index v) const { return v < points_.size() ? v : v - points_.size(); }
  [[gnu::always_inline]] inline void store(Index point, double value, double error, Route route);

  const Points& points_;
  const Array& target_;
  double bytes_;
  Variables variables_;
  Array errors_;
  Indexes free_;
  std::vector<Route> route_;
  std::optional<KernelSum> sum_;
  std::optional<RoughSum> roughSum_;
  std::optional<RoughSum> roughChange_;  ///< What the last round added to it.
  double shift_ = 0;                     ///< The bound on that round's ‖Δw‖.
  std::optional<Terms> changes_;         ///< What `sum_` still lacks.
  std::optional<Terms> terms_;           ///< For precise sums.
  bool roughSuits_;
  double cost_ = 0;
};

}  // namespace svm
