#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "budget.h"
#include "solver/problem.h"
#include "solver/working_set.h"
#include "sum/kernel_sum.h"

namespace svm {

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
  /// Whether `refresh` could make this residual more accurate.
  [[nodiscard]] bool improvable(Index v) const { return route_[v] != Route::Precise; }

  /// Sums the kernel at up to KernelSum::kBlock variables: by the fast route the first time, then precisely.
  /// About `expected` variables will be asked for before β next changes.
  void refresh(const Indexes& variables, Index expected, double accuracy, Budget& budget);
  /// Estimated nanoseconds to refresh one variable.
  [[nodiscard]] double cost() const { return cost_; }

  /// Takes in a round's result. Returns whether it lowered the objective by more than rounding could.
  bool absorb(const WorkingSet& set);

  /// Each point's coefficient: the sum of its variables.
  [[nodiscard]] Array coefficients() const;

 private:
  enum class Route : std::uint8_t { None, Fast, Precise };

  void store(Index point, double value, double error, Route route);

  const Points& points_;
  const Array& target_;
  double bytes_;
  Variables variables_;
  Array errors_;
  Indexes free_;
  std::vector<Route> route_;
  std::optional<KernelSum> sum_;
  double cost_ = 0;
};

/// The points with a coefficient other than 0, as one function.
Terms termsOf(const Points& points, const Array& coefficients);

}  // namespace svm
