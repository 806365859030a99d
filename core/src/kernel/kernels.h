#pragma once

#include <cmath>
#include <optional>
#include <variant>
#include <vector>

#include "numeric.h"
#include "svm/options.h"

// A kernel is a function of one number s: the inner product x·x′, or for Radial the squared distance.
// Each type has:
//   operator()  turns an array of s into kernel values, in place;
//   norms       turns an array of ‖x‖² into numbers n with |K(x, x′)| ≤ n(x)·n(x′), in place;
//   error       bounds the error of one computed value, given the error `slip` of its s;
//   rounding    bounds that error over n(x)·n(x′), for any pair, given the relative error of s
//               and the largest ‖x‖²;
//   definite    says whether its matrices are positive semidefinite, so that training is convex.
// Those that are polynomials in s also have `series`.

namespace svm {

/// K = Σ coefficients[k]·(scale·s)^k.
struct Series {
  double scale;
  std::vector<double> coefficients;
};

/// s
struct Linear {
  void operator()(const Values& /*s*/) const {}
  static void norms(Values squared) { squared = squared.sqrt(); }
  static double error(double /*s*/, double slip, double /*value*/) { return slip; }
  static double rounding(double slip, double /*reach*/) { return slip; }
  static bool definite() { return true; }
  static Series series() { return {1, {0, 1}}; }
};

/// (coef0 + γs)^degree
struct Polynomial {
  double gamma;
  double coef0;
  int degree;

  void operator()(Values s) const;
  void norms(Values squared) const;
  [[nodiscard]] double error(double s, double slip, double value) const;
  [[nodiscard]] double rounding(double slip, double /*reach*/) const {
    return degree * (slip + 3 * kRoundoff);
  }
  [[nodiscard]] bool definite() const { return coef0 >= 0 || degree == 1; }
  [[nodiscard]] Series series() const;
};

/// 1 + s + s²
struct Quadratic {
  void operator()(Values s) const { s = 1 + s * (1 + s); }
  void norms(Values squared) const {
    (*this)(squared);
    squared = squared.sqrt();
  }
  static double error(double s, double slip, double value) {
    return (1 + 2 * std::abs(s)) * slip + 3 * kRoundoff * value;
  }
  static double rounding(double slip, double /*reach*/) { return 2 * slip + 3 * kRoundoff; }
  static bool definite() { return true; }
  static Series series() { return {1, {1, 1, 1}}; }
};

/// exp(−γs), with s = ‖x − x′‖²
struct Radial {
  double gamma;

  void operator()(const Values& s) const;
  static void norms(Values squared) { squared.setOnes(); }
  [[nodiscard]] double error(double s, double slip, double value) const {
    return value < 1e-150 ? 1e-150 : value * (gamma * (slip + 2 * kRoundoff * s) + 5 * kRoundoff);
  }
  /// t·exp(−t) is at most 1/e.
  static double rounding(double slip, double /*reach*/) { return 0.37 * slip + 6 * kRoundoff; }
  static bool definite() { return true; }
};

/// tanh(γs + coef0)
struct Sigmoid {
  double gamma;
  double coef0;

  void operator()(Values s) const;
  static void norms(Values squared) { squared.setOnes(); }
  [[nodiscard]] double error(double s, double slip, double value) const;
  [[nodiscard]] double rounding(double slip, double reach) const {
    return (slip + 2 * kRoundoff) * (gamma * reach + std::abs(coef0)) + 6 * kRoundoff;
  }
  static bool definite() { return false; }
};

/// The Gaussian, exp(−γ‖x‖²)·exp(−γ‖x′‖²)·exp(2γs), with its last factor's series cut after `degree`.
/// The call operator gives that series, and `envelope` the other two factors.
struct TruncatedRadial {
  double gamma;
  int degree;

  void operator()(const Values& s) const;
  void envelope(Values values, const ConstValues& squaredNorms, double squaredNorm) const;
  static void norms(Values squared) { squared.setOnes(); }
  [[nodiscard]] double error(double s, double slip, double /*value*/) const {
    return rounding(slip / (std::abs(s) + slip + 1e-300) + 4 * kRoundoff, 0);
  }
  [[nodiscard]] double rounding(double slip, double /*reach*/) const {
    return 2 * (degree + 1) * (slip + 4 * kRoundoff);
  }
  static bool definite() { return true; }
};

using Kernel = std::variant<Radial, Linear, Polynomial, Sigmoid, Quadratic, TruncatedRadial>;

/// `parameters.gamma` must be filled in.
Kernel makeKernel(const Parameters& parameters);

/// For the kernels that have one.
inline std::optional<Series> seriesOf(const Kernel& kernel) {
  return std::visit(
      [](const auto& k) -> std::optional<Series> {
        if constexpr (requires { k.series(); }) return k.series();
        return std::nullopt;
      },
      kernel);
}

inline bool definite(const Kernel& kernel) {
  return std::visit([](const auto& k) { return k.definite(); }, kernel);
}

}  // namespace svm
