#pragma once

#include <limits>

#include "numeric.h"

namespace svm {

class Points;

/// The relative error of one float32 operation.
inline constexpr double kRoughRoundoff = std::numeric_limits<float>::epsilon() / 2;
/// Covers the products of two roundings, which float32's bounds leave out.
inline constexpr double kSecondOrder = 1.1;

using RoughValues = Eigen::Map<Eigen::ArrayXf>;

/// What a kernel declares to be computed in float32: it is a function of t = gamma·x·x′ + coef0 or, if it is
/// a Gaussian, of t = −½·gamma·‖x − x′‖².
class RoughForm {
 public:
  RoughForm(double gamma, double coef0) : gamma(gamma), coef0(coef0) {}
  virtual ~RoughForm() = default;

  /// A sum's error is at most perSize·Σ|term| + perMass·Σ|weight|·norm·norm′.
  struct SumError {
    double perSize;
    double perMass;
  };

  double gamma;
  double coef0;

  /// Whether float32 can hold these points' kernel values to several digits.
  [[nodiscard]] virtual bool suits(const Points& points) const = 0;
  /// Turns an array of t into kernel values, in place.
  virtual void applyRoughly(RoughValues t) const = 0;
  /// The share of a point with this ‖x‖² in a value's error, where t is out by `slip` times the sum of its
  /// terms' sizes.
  [[nodiscard]] virtual double roughRounding(double slip, double squaredNorm) const = 0;
  /// For points whose `roughRounding` is about `typical`.
  [[nodiscard]] virtual SumError sumError(double typical) const = 0;

 protected:
  /// Past this size, the rounding of t leaves a value fewer than two digits.
  static double largestArgument(Index columns) { return 2e5 / static_cast<double>(columns + 6); }
};

}  // namespace svm
