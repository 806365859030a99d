#pragma once

#include "kernel/points.h"
#include "kernel/rough_form.h"

namespace svm {

/// s = x·x′
class Linear final : public KernelFunction, RoughForm {
 public:
  explicit Linear(const Parameters& /*parameters*/) : RoughForm(1, 0) {
    argument = Argument::Product;
    usesGamma = false;
    cost = 0.4;
    definite = bounded = true;
    series = Series{1, {0, 1}};
    rough = this;
  }

  void norms(Values squared) const override { squared = squared.sqrt(); }
  [[nodiscard]] double error(double /*s*/, double slip, double /*value*/) const override { return slip; }
  [[nodiscard]] double rounding(double slip, double /*reach*/) const override { return slip; }

  /// With fewer columns, w itself gives the sums so quickly that float32 gains nothing.
  [[nodiscard]] bool suits(const Points& points) const override {
    return points.dimension() >= 192 && points.reach() > 1e-8 && points.reach() < 1e16;
  }
  void applyRoughly(RoughValues /*t*/) const override {}
  [[nodiscard]] double roughRounding(double slip, double /*squaredNorm*/) const override { return slip / 2; }
  /// Its error does not shrink with its value.
  [[nodiscard]] SumError sumError(double typical) const override {
    return {kSecondOrder * typical, kSecondOrder * typical};
  }
};

}  // namespace svm
