#pragma once

#include <bit>
#include <cmath>

#include "kernel/points.h"
#include "kernel/rough_form.h"
#include "kernel/with_copy.h"
#include "lanes.h"

namespace svm {

/// (coef0 + γs)^degree, with s = x·x′
class Polynomial final : public KernelFunction, RoughForm {
 public:
  explicit Polynomial(const Parameters& parameters)
      : RoughForm(parameters.gamma.value_or(1), parameters.coef0),
        degree_(static_cast<int>(parameters.degree)) {
    argument = Argument::Product;
    usesDegree = bounded = true;
    cost = 0.4;
    // At degree 1 coef0 only adds a constant to K, which the bias absorbs.
    definite = coef0 >= 0 || degree_ == 1;
    indefinite = !definite;
    rough = this;
    series = Series{gamma, std::vector<double>(degree_ + 1)};
    double binomial = 1;
    for (int k = 0; k <= degree_; ++k) {
      series->coefficients[k] = binomial * std::pow(coef0, degree_ - k);
      binomial = binomial * (degree_ - k) / (k + 1);
    }
  }

  void apply(Values s) const override { raise(s, coef0); }

  void norms(Values squared) const override {
    raise(squared, std::abs(coef0));
    squared = squared.sqrt();
  }
  [[nodiscard]] double error(double s, double slip, double value) const override {
    const double base = std::abs(coef0 + gamma * s);
    const double baseError = gamma * (slip + kRoundoff * std::abs(s)) + 2 * kRoundoff * base;
    // To first order, except where the base itself is lost in rounding.
    return base > 1e3 * baseError ? degree_ * std::abs(value) * (baseError / base)
                                  : std::pow(base + baseError, degree_);
  }
  [[nodiscard]] double rounding(double slip, double /*reach*/) const override {
    return degree_ * (slip + 3 * kRoundoff);
  }

  [[nodiscard]] bool suits(const Points& points) const override {
    const double norm = points.norms().maxCoeff();
    return norm > 1e-4 && norm < 1e8;
  }
  void applyRoughly(RoughValues t) const override {
    forEach<float>({0, t.size()}, [values = t.data(), degree = degree_](auto at) {
      const Lanes<float> base = at(values);
      Lanes<float> power = base;
      for (int k = 1; k < degree; ++k) power *= base;
      at.store(values, power);
    });
  }
  [[nodiscard]] double roughRounding(double slip, double /*squaredNorm*/) const override {
    return degree_ * (slip + kRoughRoundoff) / 2;
  }
  /// The base b is out by a part of the largest that it could be. Over that, the slope that it meets is bᵈ⁻¹,
  /// and Young's inequality bounds this by tᵈ⁻¹/d + bᵈ/t for any t.
  [[nodiscard]] SumError sumError(double typical) const override {
    constexpr double kUsualValue = 0.03;
    const double perSize = kSecondOrder * typical / std::pow(kUsualValue, 1.0 / degree_);
    return {perSize, perSize * (kUsualValue / degree_ + 2 * typical)};
  }

 private:
  /// s becomes (constant + γs)^degree, by repeated squaring.
  void raise(Values s, double constant) const {
    s = constant + gamma * s;
    const auto power = static_cast<unsigned>(degree_);
    withCopy(s, [&](Values& part, const auto& base) {
      for (unsigned bit = std::bit_floor(power) / 2; bit != 0; bit /= 2) {
        if ((power & bit) != 0) {
          part = part.square() * base;
        } else {
          part = part.square();
        }
      }
    });
  }

  int degree_;
};

}  // namespace svm
