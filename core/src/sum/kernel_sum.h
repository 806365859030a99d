#pragma once

#include <optional>
#include <variant>

#include "sum/gaussian_grid.h"
#include "sum/monomial_sum.h"
#include "sum/terms.h"

namespace svm {

/// Evaluates Σ weight·K(x, source) at many points, by the cheapest route that the kernel allows, with a bound
/// on the error. Training's certificate and prediction both rest on it.
class KernelSum {
 public:
  /// Pass no more targets than this at a time: their working arrays then stay in the processor's cache.
  static constexpr Index kBlock = 128;

  /// Expects about `targets` points, aims at an error of `accuracy`, and keeps to about `bytes` of memory.
  KernelSum(Terms terms, Index targets, double accuracy, double bytes);

  /// One row a target, one column a function.
  [[nodiscard]] Matrix evaluate(const Points& targets) const;
  /// Times a target's norm, this bounds the error of `evaluate`.
  [[nodiscard]] double error() const { return error_; }
  /// Estimated nanoseconds for one target.
  [[nodiscard]] double cost() const { return cost_; }

  /// The first function's ‖w‖², where the route has an explicit w.
  [[nodiscard]] std::optional<double> squaredNorm() const;

  struct Precise {
    Array values;  ///< One a function.
    Array errors;
  };
  /// Term by term, as closely as float64 allows.
  [[nodiscard]] Precise precise(const Points& targets, Index i) const;
  [[nodiscard]] double preciseCost() const;

 private:
  void direct(const Points& targets, Matrix& out) const;

  Terms terms_;
  std::variant<std::monostate, MonomialSum, GaussianGrid> expansion_;
  double error_ = 0;
  double cost_ = 0;
};

}  // namespace svm
