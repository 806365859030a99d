#include "model/scaling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "svm/error.h"

namespace svm {
namespace {

/// Values that do not vary become 0, which adds nothing to an inner product or a distance.
void standardise(const ConstValues& values, double& center, double& scale) {
  // Measuring from the first value, in units of the range, neither cancels nor overflows.
  const double range = values.maxCoeff() - values.minCoeff();
  center = values[0];
  if (range < 1e-300) return;
  const auto relative = (values - values[0]) * (1 / range);
  const double mean = relative.mean();
  center = values[0] + mean * range;
  scale = range * std::sqrt((relative - mean).square().sum() / static_cast<double>(values.size() - 1));
  if (!std::isfinite(scale))
    throw Error(ErrorCode::Overflow, "The data's range overflows float64. Use smaller units.");
}

/// The median of a sample: an outlier must not pull the origin away from the other points.
double middle(const Matrix& x, Index column) {
  std::array<double, 15> sample{};
  const Index count = std::min(x.rows(), std::ssize(sample));
  Scatter order(x.rows());
  for (Index k = 0; k < count; ++k) sample[k] = x(order.next(), column);
  std::nth_element(sample.begin(), sample.begin() + count / 2, sample.begin() + count);
  return sample[count / 2];
}

}  // namespace

Scaling fitScaling(const Matrix& x, const Array& y, const Options& options) {
  if (const auto* fixed = std::get_if<Scaling>(&options.scale)) {
    return regresses(options.type) ? *fixed : Scaling{fixed->center, fixed->scale};
  }
  Scaling scaling{Array::Zero(x.cols()), Array::Ones(x.cols())};
  const auto* chosen = std::get_if<std::vector<bool>>(&options.scale);
  bool any = false;
  for (Index c = 0; c < x.cols(); ++c) {
    if (!(chosen != nullptr ? (*chosen)[c] : std::get<bool>(options.scale))) continue;
    standardise({x.col(c).data(), x.rows()}, scaling.center[c], scaling.scale[c]);
    any = true;
  }
  if (any && regresses(options.type))
    standardise({y.data(), y.size()}, scaling.targetCenter, scaling.targetScale);
  return scaling;
}

Array chooseOrigin(const Matrix& x, const Scaling& scaling, const Parameters& parameters) {
  Array origin = Array::Zero(x.cols());
  // A linear f absorbs a shift in its bias, because Σβ = 0 in every formulation but one-class.
  const Kernel kernel = makeKernel(parameters);
  const bool linear = parameters.type != Type::OneClassification && kernel->hasDegree(1);
  const double gamma = kernel->gaussian.value_or(0);
  const bool radial = kernel->gaussian && radialByProducts(gamma, x.cols(), 0);
  if (!linear && !radial) return origin;

  Array squaredNorms = Array::Zero(radial ? x.rows() : 0);
  for (Index c = 0; c < x.cols(); ++c) {
    const double center = middle(x, c);
    origin[c] = (center - scaling.center[c]) / scaling.scale[c];
    if (radial) squaredNorms += ((x.col(c).array() - center) / scaling.scale[c]).square();
  }
  // Radial values that come from differences are exact without a shift.
  if (radial && !radialByProducts(gamma, x.cols(), squaredNorms.maxCoeff())) origin.setZero();
  return origin;
}

Points kernelPoints(const Model& model, Matrix x) {
  for (Index c = 0; c < x.cols(); ++c) {
    x.col(c) = (x.col(c).array() - model.scaling.center[c]) / model.scaling.scale[c] - model.origin[c];
  }
  Points points(makeKernel(model.parameters), std::move(x));
  // Sums of many kernel values need some room below the largest float64.
  if (!finite(points.x()) || !(points.norms().sum() < 1e140)) {
    std::vector<Remedy> remedies;
    if ((model.scaling.scale == 1).all()) remedies.push_back({Remedy::Action::Enable, "scale"});
    if (points.kernel()->usesDegree) remedies.push_back({Remedy::Action::Lower, "degree"});
    if (points.kernel()->usesGamma) remedies.push_back({Remedy::Action::Lower, "gamma"});
    throw Error(ErrorCode::Overflow, "The kernel's values overflow float64 on these points.")
        .advising(remedies);
  }
  return points;
}

}  // namespace svm
