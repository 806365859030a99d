#include "model/scaling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lanes.h"
#include "model/transform.h"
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

/// Each column's median in a sample of the rows: an outlier must not pull the origin away from the rest.
Array middles(const Matrix& x) {
  constexpr Index kSample = 15;
  // Sorting a full sample of a few wide rows would take as long as their products.
  const bool fewRows = x.rows() < 100 && x.cols() > 100;
  const Index count = std::min(x.rows(), fewRows ? 5 : kSample);
  std::array<Index, kSample> rows{};
  Scatter order(x.rows());
  for (Index& row : rows) row = order.next();
  Array middles(x.cols());
  // A bubble sort has no branches, so it sorts several columns at once. It stops at the middle.
  forEach({0, x.cols()}, [&](auto at) {
    std::array<Lanes<double>, kSample> sample{};
    for (Index k = 0; k < count; ++k)
      sample[k] =
          fromLanes<Lanes<double>>([&](int lane) { return x(rows[k], at.start + (at.kWhole ? lane : 0)); });
    Lanes<double> top{};
    for (Index end = count; end > count / 2; --end) {
      top = sample[0];
      for (Index k = 1; k < end; ++k) {
        sample[k - 1] = lesser(top, sample[k]);
        top = greater(top, sample[k]);
      }
    }
    at.store(middles.data(), top);
  });
  return middles;
}

Array means(const Matrix& x) {
  Array means(x.cols());
  for (Index c = 0; c < x.cols(); ++c) {
    Lanes<double> sum{};
    forEach({0, x.rows()}, [&sum, column = &x(0, c), share = 1 / static_cast<double>(x.rows())](auto at) {
      sum += at.once(share * at(column));
    });
    means[c] = total(sum);
  }
  return means;
}

/// Where to measure scaled points from, or 0 where the model would change with the origin.
Array chooseOrigin(const Matrix& x, const Scaling& scaling, const Parameters& parameters) {
  Array origin = Array::Zero(x.cols());
  // A linear f absorbs a shift in its bias, because Σβ = 0 in every formulation but one-class.
  const Kernel kernel = makeKernel(parameters);
  const bool linear = parameters.type != Type::OneClassification && kernel->hasDegree(1);
  const double gamma = kernel->gaussian.value_or(0);
  const bool radial = kernel->gaussian && radialByProducts(gamma, x.cols(), 0);
  if (!linear && !radial) return origin;

  const Array centers = middles(x);
  origin = (centers - scaling.center) / scaling.scale;
  Array squaredNorms = Array::Zero(radial ? x.rows() : 0);
  for (Index c = 0; radial && c < x.cols(); ++c) {
    forEach({0, x.rows()}, [sums = squaredNorms.data(), column = &x(0, c), center = centers[c],
                            factor = 1 / scaling.scale[c]](auto at) {
      const Lanes<double> scaled = (at(column) - center) * factor;
      at.store(sums, at(sums) + scaled * scaled);
    });
  }
  // Radial values that come from differences are exact without a shift.
  if (radial && !radialByProducts(gamma, x.cols(), squaredNorms.maxCoeff())) origin.setZero();
  return origin;
}

Matrix scaledRows(const Model& model, const Matrix& z, Group rows) {
  // A precomputed kernel's points are row numbers, or values of K.
  const bool asTheyAre = model.parameters.kernel == KernelType::Precomputed;
  Matrix scaled(rows.size, z.cols());
  for (Index c = 0; c < z.cols(); ++c) {
    const double* from = z.data() + c * z.rows() + rows.start;
    double* to = scaled.data() + c * rows.size;
    const double center = asTheyAre ? 0 : model.scaling.center[c];
    const double scale = asTheyAre ? 1 : model.scaling.scale[c];
    const double origin = asTheyAre ? 0 : model.origin[c];
    // Dividing takes longer than all the rest.
    if (scale == 1) {
      forEach({0, rows.size}, [=](auto at) { at.store(to, (at(from) - center) - origin); });
    } else {
      forEach({0, rows.size}, [=](auto at) { at.store(to, (at(from) - center) / scale - origin); });
    }
  }
  return scaled;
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

Model frameOf(const Matrix& x, const Array& y, const Options& options, std::shared_ptr<const Matrix> matrix) {
  Model frame;
  Parameters& parameters = frame.parameters = static_cast<const Parameters&>(options);
  parameters.gamma = gammaOf(options, x.cols());
  if (matrix) {
    frame.scaling = {Array::Zero(1), Array::Ones(1)};
    frame.origin.setZero(1);
    frame.mean.setZero(matrix->cols());
    parameters.matrix = std::move(matrix);
    return frame;
  }
  const Matrix transformed = options.transform.empty() ? Matrix() : checkedTransform(parameters, x);
  const Matrix& z = options.transform.empty() ? x : transformed;
  frame.scaling = fitScaling(z, y, options);
  frame.origin = chooseOrigin(z, frame.scaling, parameters);
  frame.mean = means(x);
  return frame;
}

Matrix scaledPoints(const Model& model, const Matrix& z) { return scaledRows(model, z, {0, z.rows()}); }

Points trainingPoints(const Model& model, const Matrix& x, const Indexes& rows) {
  if (model.parameters.kernel != KernelType::Precomputed) return kernelPoints(model, gather(x, rows));
  Matrix numbers = x;
  Parameters parameters = model.parameters;
  parameters.matrix = takeMatrix(numbers, parameters);
  return {makeKernel(parameters), gather(numbers, rows)};
}

Points kernelPoints(const Model& model, const Matrix& x) { return kernelPoints(model, x, {0, x.rows()}); }

Points kernelPoints(const Model& model, const Matrix& x, Group rows) {
  const Parameters& parameters = model.parameters;
  Points points(makeKernel(parameters),
                parameters.transform.empty()
                    ? scaledRows(model, x, rows)
                    : scaledPoints(model, checkedTransform(parameters, x.middleRows(rows.start, rows.size),
                                                           rows.start)));
  // Sums of many kernel values need some room below the largest float64.
  if ((!finite(points.squaredNorms()) && !finite(points.x())) ||
      (points.kernel()->bounded && !(points.norms().sum() < 1e140))) {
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
