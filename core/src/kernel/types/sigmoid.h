#pragma once

#include <cmath>

#include "kernel/exponential.h"
#include "kernel/points.h"
#include "kernel/rough_form.h"
#include "lanes.h"

namespace svm {

/// tanh(γs + coef0), with s = x·x′
class Sigmoid final : public KernelFunction, RoughForm {
 public:
  explicit Sigmoid(const Parameters& parameters) : RoughForm(parameters.gamma.value_or(1), parameters.coef0) {
    argument = Argument::Product;
    cost = 1.5;
    indefinite = bounded = true;
    saturation = Saturation{gamma, coef0};
    rough = this;
  }

  void apply(Values s) const override {
    s = gamma * s + coef0;
    exponentiate(s, 2);
    s = 1 - 2 / (s + 1);
  }

  [[nodiscard]] double error(double s, double slip, double value) const override {
    const double size = std::abs(gamma * s + coef0);
    const double argumentError = gamma * (slip + kRoundoff * std::abs(s)) + kRoundoff * size;
    const bool saturated = size - argumentError > 20;
    const double slope = argumentError < 1e-3 ? 1.01 * (1 - value * value) : 1;
    return (saturated ? 0 : slope * argumentError) + 6 * kRoundoff;
  }
  [[nodiscard]] double rounding(double slip, double reach) const override {
    return (slip + 2 * kRoundoff) * (gamma * reach + std::abs(coef0)) + 6 * kRoundoff;
  }

  [[nodiscard]] bool suits(const Points& points) const override {
    return gamma * points.reach() + std::abs(coef0) < largestArgument(points.dimension());
  }
  void applyRoughly(RoughValues t) const override {
    // From 16 on, tanh is 1 to the last digit.
    forEach<float>({0, t.size()}, [values = t.data(), most = splat(16.0F)](auto at) {
      at.store(values, lesser(at(values), most));
    });
    exponentiateRoughly(t, 2);
    t = (t - 1) / (t + 1);
  }
  /// The slope of tanh is at most 1, and it halves the exponential's relative error.
  [[nodiscard]] double roughRounding(double slip, double squaredNorm) const override {
    return 5 * kRoughRoundoff + slip * (gamma * squaredNorm + std::abs(coef0)) / 2;
  }
  /// Its error does not shrink with its value.
  [[nodiscard]] SumError sumError(double typical) const override {
    return {kSecondOrder * typical, kSecondOrder * typical};
  }
};

}  // namespace svm
