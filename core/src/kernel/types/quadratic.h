#pragma once

#include <cmath>

#include "kernel/kernels.h"

namespace svm {

/// 1 + s + s², with s = x·x′
class Quadratic final : public KernelFunction {
 public:
  explicit Quadratic(const Parameters& /*parameters*/) {
    argument = Argument::Product;
    usesGamma = false;
    cost = 0.4;
    definite = bounded = true;
    series = Series{1, {1, 1, 1}};
  }

  void apply(Values s) const override { s = 1 + s * (1 + s); }

  void norms(Values squared) const override {
    apply(squared);
    squared = squared.sqrt();
  }
  [[nodiscard]] double error(double s, double slip, double value) const override {
    return (1 + 2 * std::abs(s)) * slip + 3 * kRoundoff * value;
  }
  [[nodiscard]] double rounding(double slip, double /*reach*/) const override {
    return 2 * slip + 3 * kRoundoff;
  }
};

}  // namespace svm
