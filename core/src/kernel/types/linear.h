#pragma once

#include "kernel/kernels.h"

namespace svm {

/// s = x·x′
class Linear final : public KernelFunction {
 public:
  explicit Linear(const Parameters& /*parameters*/) {
    argument = Argument::Product;
    usesGamma = false;
    cost = 0.4;
    definite = bounded = true;
    series = Series{1, {0, 1}};
  }

  void norms(Values squared) const override { squared = squared.sqrt(); }
  [[nodiscard]] double error(double /*s*/, double slip, double /*value*/) const override { return slip; }
  [[nodiscard]] double rounding(double slip, double /*reach*/) const override { return slip; }
};

}  // namespace svm
