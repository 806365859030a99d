#include <algorithm>
#include <cmath>

#include "numeric.h"
#include "svm/primal.h"
#include "svm/teaching.h"
#include "teaching/machine.h"
#include "teaching/signs.h"

namespace svm {
namespace {

/// A point that was put on the margin by arithmetic may miss it by rounding, which is no slack.
constexpr double kLeastSlack = 1e-9;

}  // namespace

Plane plane(const Model& model, Index machine) {
  const Scaling& scaling = model.scaling;
  Plane result{normal(model, machine), machineAt(model, machine).bias};
  for (Index c = 0; c < result.w.size(); ++c) {
    result.bias -= result.w[c] / scaling.scale[c] * scaling.center[c];
    result.w[c] *= scaling.targetScale / scaling.scale[c];
  }
  result.bias = result.bias * scaling.targetScale + scaling.targetCenter;
  return result;
}

Trial tryLine(const Matrix& x, const Array& signs, const Plane& line, const Array& costs,
              const Array& scale) {
  checkPoints(x, line.w.size());
  checkSigns(signs, x.rows());
  checkLength("cost", costs, x.rows());
  checkLength("scale", scale, x.cols());
  require(std::isfinite(line.bias), "bias", line.bias, "finite");
  Trial trial{Array(x.rows()), Array(x.rows())};
  for (Index c = 0; c < x.cols(); ++c) {
    require(std::isfinite(line.w[c]), "An entry of w", line.w[c], "finite");
    require(scale[c] > 0 && scale[c] < kInfinity, "An entry of scale", scale[c], "positive and finite");
    trial.norm += line.w[c] * scale[c] * line.w[c] * scale[c] / 2;
  }
  double least = kInfinity;
  for (Index i = 0; i < x.rows(); ++i) {
    require(costs[i] >= 0, "cost", costs[i], "at least 0");
    double f = line.bias;
    for (Index c = 0; c < x.cols(); ++c) f += line.w[c] * x(i, c);
    const double score = trial.score[i] = signs[i] * f;
    trial.slack[i] = 1 - score > kLeastSlack ? 1 - score : 0;
    if (trial.slack[i] > 0) trial.penalty += costs[i] * trial.slack[i];
    if (score <= 0) ++trial.errors;
    trial.totalSlack += trial.slack[i];
    least = std::min(least, score);
  }
  trial.margin = 1 / std::sqrt(2 * trial.norm);
  trial.clearance = least == 0 ? 0 : least * trial.margin;
  trial.objective = trial.norm + trial.penalty;
  return trial;
}

// Andrew's monotone chain: go along the sorted points and back, dropping each corner that does not turn left.
Indexes convexHull(const Matrix& x) {
  checkPoints(x, 2);
  Indexes order = allIndexes(x.rows());
  const auto place = [&](Index row) { return std::pair(x(row, 0), x(row, 1)); };
  std::ranges::sort(order, {}, place);
  order.erase(std::ranges::unique(order, {}, place).begin(), order.end());
  if (order.size() < 3) return order;

  const auto turnsLeft = [&](Index a, Index b, Index c) {
    return (x(b, 0) - x(a, 0)) * (x(c, 1) - x(a, 1)) > (x(b, 1) - x(a, 1)) * (x(c, 0) - x(a, 0));
  };
  Indexes hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Index row : order) {
      while (hull.size() >= start + 2 && !turnsLeft(hull[hull.size() - 2], hull.back(), row)) hull.pop_back();
      hull.push_back(row);
    }
    hull.pop_back();
    std::ranges::reverse(order);
  }
  return hull;
}

// Bennett and Bredensteiner, "Duality and geometry in SVM classifiers" (2000).
Matrix closestPoints(const Model& model, Index machine) {
  const Machine& terms = machineAt(model, machine);
  if (!classifies(model.parameters.type))
    throw Error(ErrorCode::InvalidInput, "Only a classifier has two classes to find the closest points of.");
  Matrix ends = Matrix::Zero(2, model.supportVectors.cols());
  const double total = totalAlpha(terms) / 2;  // Of each class.
  for (std::size_t k = 0; k < terms.vectors.size(); ++k) {
    const double coefficient = terms.coefficients[k];
    for (Index c = 0; c < ends.cols(); ++c)
      ends(coefficient > 0 ? 1 : 0, c) +=
          std::abs(coefficient) / total * model.supportVectors(terms.vectors[k], c);
  }
  return ends;
}

}  // namespace svm
