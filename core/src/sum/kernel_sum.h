#pragma once

#include <optional>
#include <variant>

#include "sum/gaussian_grid.h"
#include "sum/monomial_sum.h"
#include "sum/symmetric_sum.h"
#include "sum/terms.h"

namespace svm {

/// Evaluates Σ weight·K(x, source) at many points, by the cheapest route that the kernel allows, with a bound
/// on the error. Training's certificate and prediction both rest on it.
class KernelSum {
 public:
  /// Pass no more targets than this at a time: their working arrays then stay in the processor's cache.
  static constexpr Index kBlock = 112;

  /// Estimated nanoseconds for one target and one function: for each term, or else for each monomial.
  static constexpr double kTermCost = 0.25;
  static constexpr double kMonomialCost = 0.15;

  struct Needs {
    Index targets;    ///< About how many will be asked for.
    double accuracy;  ///< The error to aim at.
    double bytes;
  };

  /// Every source, now and later, lies among `domain`.
  KernelSum(Terms terms, const Points& domain, const Needs& needs);

  /// Adds terms to an expansion. Returns false, and adds nothing, where the sum is taken directly.
  bool add(const Terms& more);
  /// Whether a sum made afresh would come closer to `accuracy`.
  [[nodiscard]] bool outgrown(double accuracy) const;

  [[nodiscard]] bool direct() const { return std::holds_alternative<Terms>(route_); }

  /// Computes in pieces the kernel values that `domain` will store for it. Returns whether it is done.
  bool prepare(const Points& domain, Budget& budget) const {
    return !direct() || domain.store(std::get<Terms>(route_).sources, budget);
  }
  /// One row a target, one column a function.
  [[nodiscard]] Matrix evaluate(const Points& targets) const;
  /// Times a target's norm, this bounds the error of `evaluate`.
  [[nodiscard]] double error() const;
  /// Estimated nanoseconds for one target.
  [[nodiscard]] double cost() const { return cost_; }
  /// The first function's ‖w‖², where the route has an explicit w.
  [[nodiscard]] std::optional<double> squaredNorm() const;

 private:
  std::variant<Terms, MonomialSum, GaussianGrid> route_;
  mutable std::optional<SymmetricSum> symmetric_;
  double mass_ = 0;
  double cost_ = 0;
  double firstError_ = 0;
  double firstAccuracy_;
};

}  // namespace svm
