#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "budget.h"
#include "solver/problem.h"
#include "solver/working_set.h"
#include "sum/kernel_sum.h"
#include "sum/rough_sum.h"
#include "sum/running_sum.h"
#include "verify/certificate.h"

namespace svm {

/// How closely residuals must be known.
struct Accuracy {
  double wanted;
  /// A sum's real error is far below its bound, so while rounds are coarse a bound this large will do.
  double tolerated;
};

/// Every variable's β and residual, with a bound on each residual's error.
///
/// A round updates only its own members. For the others the bound grows by ‖Δw‖·‖Φ(x)‖, which is all that f
/// can have moved. So points far from the margin need not be summed again.
class Residuals {
 public:
  /// The error of a residual that nothing bounds. It is finite, so that adding it to an infinite `rise` or
  /// `fall` never gives NaN.
  static constexpr double kUnknown = 1e300;

  /// `roughSum` may be null. If not, it is the first route.
  Residuals(const Points& points, const Problem& problem, RoughSum* roughSum, double bytes);

  /// Only before anything has been summed.
  void startAt(const Array& start);

  [[nodiscard]] const Variables& variables() const { return variables_; }
  [[nodiscard]] const Array& errors() const { return errors_; }
  [[nodiscard]] const Indexes& free() const { return free_; }
  /// Whether a residual is less accurate than wanted, and `refresh` could improve it.
  [[nodiscard, gnu::always_inline]] bool vague(Index v, const Accuracy& accuracy) const {
    const std::array limits{accuracy.wanted, accuracy.tolerated, accuracy.tolerated, accuracy.tolerated,
                            kInfinity};
    return errors_[v] > limits[static_cast<std::size_t>(route_[v])];
  }

  /// Does in pieces the long work that the next `refresh` would do at once. Returns whether it is done.
  bool prepare(const Accuracy& accuracy, Budget& budget);
  /// Sums the kernel at some variables, each by the next more accurate route. Returns how many took float64.
  Index refresh(const Indexes& variables, const Accuracy& accuracy, Budget& budget);
  /// Makes these residuals as accurate as wanted, or as they can be, and takes them off the list. Returns
  /// whether it is empty.
  bool refreshAll(Indexes& variables, const Accuracy& accuracy, Budget& budget);
  /// The closest that any route can come, at one of the free variables.
  double leastError();
  /// How many sums to ask for at once: a full block, unless that would take too long between two slices.
  [[nodiscard]] Index block() const;
  /// Estimated nanoseconds to refresh one variable.
  [[nodiscard]] double cost() const { return cost_; }

  /// Takes in a round's result. Returns whether it lowered the objective by more than rounding could.
  bool absorb(const WorkingSet& set);

  void mergeRepeats();

  [[nodiscard]] KnownSums knownSums() const;

 private:
  /// How a residual was found since β last changed.
  enum class Route : std::uint8_t { None, Kept, Rough, Fast, Precise };

  /// Each point's coefficient: the sum of its variables.
  [[nodiscard]] Array coefficients() const;
  const Terms& terms();
  void widenErrors(double shift);
  void prepareSum(double accuracy, Budget& budget);
  bool refreshUnknown(Budget& budget);
  void refreshRoughly(Index point);
  void refreshPrecisely(Index point, double wanted, Budget& budget);
  [[gnu::always_inline]] inline void store(Index point, double value, double error, Route route);

  const Points& points_;
  const Array& target_;
  double bytes_;
  Variables variables_;
  Array errors_;
  Indexes free_;
  std::vector<Route> route_;
  std::optional<KernelSum> sum_;
  RoughSum* roughSum_;
  std::shared_ptr<RunningSum> runningSum_;  ///< For a kernel that is not bounded, once it is needed.
  std::optional<Terms> changes_;            ///< What `sum_` still lacks.
  std::optional<Terms> terms_;              ///< For precise sums.
  double cost_ = 0;
  double fastWork_ = 0;  ///< Spent on `sum_` since the last round.
};

}  // namespace svm
