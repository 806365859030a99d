#pragma once

#include "kernel/exponential.h"
#include "kernel/points.h"
#include "kernel/rough_form.h"

namespace svm {

/// exp(−γs), with s = ‖x − x′‖²
class Radial final : public KernelFunction, RoughForm {
 public:
  explicit Radial(const Parameters& parameters) : RoughForm(parameters.gamma.value_or(1), 0) {
    argument = Argument::Distance;
    cost = 1.5;
    definite = strictlyDefinite = bounded = true;
    gaussian = taylor = gamma;
    rough = this;
  }

  void apply(Values s) const override { exponentiate(s, -gamma); }

  [[nodiscard]] double error(double s, double slip, double value) const override {
    return value < 1e-150 ? 1e-150 : value * (gamma * (slip + 2 * kRoundoff * s) + 5 * kRoundoff);
  }
  /// t·exp(−t) is at most 1/e.
  [[nodiscard]] double rounding(double slip, double /*reach*/) const override {
    return 0.37 * slip + 6 * kRoundoff;
  }

  /// In the plane its values come from differences, which do not cancel.
  [[nodiscard]] bool suits(const Points& points) const override {
    const Index columns = points.dimension();
    return gamma * points.reach() < (columns <= 2 ? 1e6 : largestArgument(columns));
  }
  void applyRoughly(RoughValues t) const override { exponentiateRoughly(t, 2); }
  /// The sizes of the exponent's terms add up to at most 2γ‖x‖² + 2γ‖x′‖².
  [[nodiscard]] double roughRounding(double slip, double squaredNorm) const override {
    return 5 * kRoughRoundoff + 2 * slip * gamma * squaredNorm;
  }
  /// Its error is relative.
  [[nodiscard]] SumError sumError(double typical) const override { return {kSecondOrder * typical, 0}; }
};

}  // namespace svm
