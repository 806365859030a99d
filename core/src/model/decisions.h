#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "numeric.h"
#include "svm/model.h"

namespace svm {

/// A model's decision values at one point, on the scaled data. Each is summed only when it is asked for,
/// since a vote among k classes asks for about 2k of its k²/2 machines.
///
/// It notes whether any value that it gave may be too far out, and the caller then asks a closer source.
class Decisions {
 public:
  /// A value may be out by `allowed`, relatively where |f| > 1. Where that is 0, it need only be on the right
  /// side of `threshold`.
  Decisions(const Model& model, double allowed, double threshold)
      : machines_(model.machines), allowed_(allowed), threshold_(threshold), memory_(machines_.size()) {}

  /// The next point has these sums already, `stride` apart, each within `error`.
  void fromSums(const double* sums, Index stride, double error) {
    begin(error, 0);
    sums_ = sums;
    stride_ = stride;
  }
  /// The next point has these kernel values with the support vectors. A machine's sum is then within
  /// perMass·masses(machine, 0) + perRounding·masses(machine, 1).
  void fromValues(const double* values, const Matrix& masses, double perMass, double perRounding) {
    begin(perMass, perRounding);
    values_ = values;
    masses_ = &masses;
  }
  void fromValues(const float* values, const Matrix& masses, double perMass, double perRounding) {
    begin(perMass, perRounding);
    roughValues_ = values;
    masses_ = &masses;
  }

  [[gnu::always_inline]] double operator()(Index machine) {
    Remembered& known = memory_[machine];
    if (known.point != point_) known = {compute(machine), point_};
    return known.f;
  }
  /// Whether a value with this error is close enough.
  [[nodiscard, gnu::always_inline]] bool settles(double f, double error) const {
    const double clearance = allowed_ > 0 ? allowed_ * std::max(1.0, std::abs(f)) : std::abs(f - threshold_);
    return error <= clearance && clearance < kInfinity;
  }
  /// A vote has gone by the values' sizes, and not only by their signs.
  void noteTie() { doubtful_ = doubtful_ || roughValues_ != nullptr; }
  [[nodiscard]] bool doubtful() const { return doubtful_; }

 private:
  struct Remembered {
    double f = 0;
    std::uint32_t point = 0;
  };

  void begin(double error, double perRounding) {
    ++point_;
    doubtful_ = false;
    error_ = error;
    perRounding_ = perRounding;
    sums_ = values_ = nullptr;
    roughValues_ = nullptr;
  }

  template <class Scalar>
  static double dot(const Machine& machine, const Scalar* values) {
    const Index* vector = machine.vectors.data();
    const double* coefficient = machine.coefficients.data();
    const Index count = std::ssize(machine.vectors);
    std::array<double, 4> sums{};
    Index k = 0;
    for (; k + 4 <= count; k += 4) {
      sums[0] += coefficient[k] * values[vector[k]];
      sums[1] += coefficient[k + 1] * values[vector[k + 1]];
      sums[2] += coefficient[k + 2] * values[vector[k + 2]];
      sums[3] += coefficient[k + 3] * values[vector[k + 3]];
    }
    for (; k < count; ++k) sums[0] += coefficient[k] * values[vector[k]];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  double compute(Index m) {
    const Machine& machine = machines_[m];
    double f = machine.centredBias;
    double error = error_;
    if (sums_ != nullptr) {
      f += sums_[m * stride_];
    } else {
      f += values_ != nullptr ? dot(machine, values_) : dot(machine, roughValues_);
      error = error_ * (*masses_)(m, 0) + perRounding_ * (*masses_)(m, 1);
    }
    if (!settles(f, error)) doubtful_ = true;
    return f;
  }

  const std::vector<Machine>& machines_;
  double allowed_;
  double threshold_;
  std::vector<Remembered> memory_;
  std::uint32_t point_ = 0;
  bool doubtful_ = false;

  const double* sums_ = nullptr;
  Index stride_ = 0;
  const double* values_ = nullptr;
  const float* roughValues_ = nullptr;
  const Matrix* masses_ = nullptr;
  double error_ = 0;
  double perRounding_ = 0;
};

}  // namespace svm
