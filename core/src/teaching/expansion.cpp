#include <algorithm>
#include <cmath>

#include "checks.h"
#include "model/scaling.h"
#include "svm/teaching.h"

// K = Σ cₖ·(x·x′)ᵏ, and by the multinomial theorem (x·x′)ᵏ is a sum over the monomials of order k. A monomial
// whose factors can be put in m orders is a feature with the weight √(cₖ·m).

namespace svm {
namespace {

bool gaussian(const Parameters& parameters) { return makeKernel(parameters)->taylor.has_value(); }

/// The cₖ.
std::vector<double> coefficientsOf(const Parameters& parameters) {
  checkParameters(parameters, kMaxColumns);
  const Kernel kernel = makeKernel(parameters);
  std::vector<double> series = kernel->series ? kernel->series->coefficients : std::vector<double>();
  if (kernel->taylor) series.assign(static_cast<std::size_t>(parameters.degree) + 1, 1);
  if (series.empty() || std::ranges::min(series) < 0)
    throw Error(ErrorCode::InvalidInput, "This kernel is not an inner product, so it has no transform.");
  double factor = 1;
  for (int k = 0; k < std::ssize(series); ++k) {
    series[k] *= factor;
    factor *= kernel->taylor ? 2 * *kernel->taylor / (k + 1) : kernel->series->scale;
  }
  return series;
}

/// A second-order transform is written with both xᵢxⱼ and xⱼxᵢ, as in the lecture.
bool listsEveryOrder(const Parameters& parameters, const std::vector<double>& series) {
  return !gaussian(parameters) && series.size() == 3;
}

/// Moves to the next monomial of the same order, or returns false after the last.
bool advance(Indexes& factors, Index columns, bool everyOrder) {
  for (Index at = std::ssize(factors) - 1; at >= 0; --at) {
    if (++factors[at] == columns) continue;
    std::fill(factors.begin() + at + 1, factors.end(), everyOrder ? 0 : factors[at]);
    return true;
  }
  return false;
}

double arrangements(const Indexes& ascending) {
  double count = 1;
  double run = 0;
  for (std::size_t at = 0; at < ascending.size(); ++at) {
    run = at > 0 && ascending[at] == ascending[at - 1] ? run + 1 : 1;
    count *= static_cast<double>(at + 1) / run;
  }
  return count;
}

}  // namespace

Effort effort(const Parameters& parameters, Index columns) {
  require(columns >= 1, "columns", static_cast<double>(columns), "at least 1");
  const std::vector<double> series = coefficientsOf(parameters);
  const auto d = static_cast<double>(columns);
  double features = 0;
  double monomials = 1;
  double order = 0;
  for (const double coefficient : series) {
    if (coefficient != 0) features += monomials;
    monomials = listsEveryOrder(parameters, series) ? monomials * d : monomials * (d + order) / (order + 1);
    ++order;
  }
  const Kernel kernel = makeKernel(parameters);
  if (kernel->linear() && !kernel->usesGamma) return {d, d, d};
  return {features, 3 * features, d + (kernel->gaussian ? 1 : order - 1)};
}

Expansion expand(const Parameters& parameters, const Scaling& scaling, const Matrix& pair) {
  require(pair.rows() == 2, "The number of points", static_cast<double>(pair.rows()), "2");
  checkPoints(pair, pair.cols());
  checkScaling(scaling, pair.cols());
  Model shell;
  shell.parameters = parameters;
  shell.parameters.gamma = parameters.gamma.value_or(1 / static_cast<double>(pair.cols()));
  shell.scaling = scaling;
  shell.origin = Array::Zero(pair.cols());
  const double features = effort(shell.parameters, pair.cols()).features;
  if (features > kMaxFeatures)
    throw Error(ErrorCode::TooLarge,
                "The transform has " + text(features) + " features; the limit is 100000.");

  const std::vector<double> series = coefficientsOf(shell.parameters);
  const bool everyOrder = listsEveryOrder(parameters, series);
  const Points points = kernelPoints(shell, pair);
  const auto count = static_cast<Index>(features);
  Expansion result{Matrix(count, std::ssize(series)), Array(count), Array(count), Array(count), Array(count)};
  // The envelope exp(−γ‖x‖²) is the truncated Gaussian of order 0 between x and the origin.
  Array envelope = Array::Ones(2);
  if (gaussian(parameters)) {
    const Kernel constant =
        makeKernel({.kernel = KernelType::TruncatedRadial, .gamma = shell.parameters.gamma, .degree = 0});
    Points(constant, points.x())
        .column(Points(constant, Matrix::Zero(1, pair.cols())), 0, valuesOf(envelope));
  }

  Index row = 0;
  for (Index order = 0; order < std::ssize(series); ++order) {
    Indexes factors(order, 0);
    for (bool more = series[order] != 0; more; more = advance(factors, pair.cols(), everyOrder), ++row) {
      result.weights[row] = std::sqrt(series[order] * (everyOrder ? 1 : arrangements(factors)));
      result.first[row] = result.weights[row] * envelope[0];
      result.second[row] = result.weights[row] * envelope[1];
      for (Index at = 0; at < result.factors.cols(); ++at)
        result.factors(row, at) = static_cast<double>(at < order ? factors[at] : -1);
      for (const Index column : factors) {
        result.first[row] *= points.x()(0, column);
        result.second[row] *= points.x()(1, column);
      }
      result.products[row] = result.first[row] * result.second[row];
      result.product += result.products[row];
    }
  }
  Array kernel(2);
  points.column(points, 1, valuesOf(kernel));
  result.kernel = kernel[0];
  return result;
}

}  // namespace svm
