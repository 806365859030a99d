#pragma once

#include <cmath>

#include "kernel/kernels.h"
#include "kernel/with_copy.h"

namespace svm {

/// The Gaussian, exp(−γ‖x‖²)·exp(−γ‖x′‖²)·exp(2γs) with s = x·x′, with its last factor's series cut after the
/// term of order `degree`.
class TruncatedRadial final : public KernelFunction {
 public:
  explicit TruncatedRadial(const Parameters& parameters)
      : gamma_(parameters.gamma.value_or(1)), degree_(static_cast<int>(parameters.degree)) {
    argument = Argument::Product;
    leastDegree = 0;
    cost = 0.4;
    usesDegree = definite = bounded = true;
    taylor = gamma_;
  }

  void apply(Values s) const override {
    withCopy(s, [&](Values& part, const auto& products) {
      part.setOnes();
      for (int k = degree_; k > 0; --k) part = 1 + part * products * (2 * gamma_ / k);
    });
  }
  void envelope(Values values, const ConstValues& squaredNorms, double squaredNorm) const override {
    values *= (-gamma_ * (squaredNorms + squaredNorm)).exp();
  }

  [[nodiscard]] double error(double s, double slip, double /*value*/) const override {
    return rounding(slip / (std::abs(s) + slip + 1e-300) + 4 * kRoundoff, 0);
  }
  [[nodiscard]] double rounding(double slip, double /*reach*/) const override {
    return 2 * (degree_ + 1) * (slip + 4 * kRoundoff);
  }

 private:
  double gamma_;
  int degree_;
};

}  // namespace svm
