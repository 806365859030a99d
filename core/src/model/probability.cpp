#include "model/probability.h"

#include <cmath>
#include <numbers>

#include "kernel/exponential.h"
#include "model/voting.h"
#include "svm/error.h"

namespace svm {
namespace {

Array squash(Array z) {
  exponentiate(valuesOf(z), -1);
  return 1 / (1 + z);
}

}  // namespace

void fitSigmoid(const std::vector<double>& earlier, const std::vector<double>& later, Machine& machine) {
  const Index negatives = std::ssize(earlier);
  const Index positives = std::ssize(later);
  Array f(negatives + positives);
  f << ConstValues(earlier.data(), negatives), ConstValues(later.data(), positives);
  // Platt's targets stop short of 0 and 1, so that separable data keeps a finite slope.
  Array target(f.size());
  target.head(negatives) = 1 / (static_cast<double>(negatives) + 2);
  target.tail(positives) = 1 - 1 / (static_cast<double>(positives) + 2);
  const double unit = std::max(f.abs().maxCoeff(), 1e-100);
  f /= unit;

  const auto loss = [&](double slope, double intercept) {
    const Array z = slope * f + intercept;
    return (z.max(0.0) - target * z - squash(z.abs()).log()).sum();
  };
  const double prior = std::log(target.mean() / (1 - target.mean()));
  double slope = 0;
  double intercept = prior;
  double least = loss(slope, intercept);
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Array p = squash(slope * f + intercept);
    const Array weight = p * (1 - p);
    const double bySlope = ((p - target) * f).sum();
    const double byIntercept = (p - target).sum();
    const double a = (weight * f.square()).sum() + 1e-18;
    const double b = (weight * f).sum();
    const double c = weight.sum() + 1e-12;
    const double determinant = a * c * (1 + 1e-12) - b * b;
    const double slopeStep = (b * byIntercept - c * bySlope) / determinant;
    const double interceptStep = (b * bySlope - a * byIntercept) / determinant;
    const double descent = bySlope * slopeStep + byIntercept * interceptStep;
    if (!(descent < -1e-10 * least)) break;
    double step = 1;
    double next = 0;
    while (!((next = loss(slope + step * slopeStep, intercept + step * interceptStep)) <=
             least + 1e-4 * step * descent) &&
           step > 1e-10) {
      step /= 2;
    }
    if (!(next < least)) break;
    slope += step * slopeStep;
    intercept += step * interceptStep;
    least = next;
  }
  // The loss is convex, so where the best slope is negative, the best that is allowed is 0.
  machine.slope = std::max(slope, 0.0) / unit;
  machine.intercept = slope > 0 ? intercept : prior;
}

double laplaceScale(const Array& residuals) {
  const Array sizes = residuals.abs();
  const double limit = 5 * std::numbers::sqrt2 * sizes.mean();
  return (sizes <= limit).select(sizes, 0).sum() / static_cast<double>((sizes <= limit).count());
}

Matrix couple(const Model& model, const Matrix& decisions) {
  const Index classes = std::ssize(model.classes);
  const Index points = decisions.rows();
  const auto laterWins = [&](Index m) {
    const Machine& machine = model.machines[m];
    return squash(machine.slope * decisions.col(m).array() + machine.intercept);
  };
  Eigen::ArrayXXd p(points, classes);
  if (classes == 2) {
    p.col(1) = laterWins(0);
    p.col(0) = 1 - p.col(1);
    return p;
  }

  // Minimising Σ(rⱼᵢpᵢ − rᵢⱼpⱼ)² = pᵀQp with Σp = 1 makes p proportional to (Q + 11ᵀ)⁻¹1.
  // Each point has a small system of its own, and the elimination runs across all points at once.
  Eigen::ArrayXXd system = Eigen::ArrayXXd::Ones(points, classes * classes);
  const auto entry = [&](Index i, Index j) { return system.col(i * classes + j); };
  forEachPair(classes, [&](Index machine, Index earlier, Index later) {
    const Array r = laterWins(machine).max(1e-7).min(1 - 1e-7);
    entry(earlier, earlier) += r.square();
    entry(later, later) += (1 - r).square();
    entry(earlier, later) -= r * (1 - r);
  });
  p.setOnes();
  for (Index pivot = 0; pivot < classes; ++pivot) {
    for (Index row = pivot + 1; row < classes; ++row) {
      const Array factor = entry(pivot, row) / entry(pivot, pivot);
      for (Index column = row; column < classes; ++column)
        entry(row, column) -= factor * entry(pivot, column);
      p.col(row) -= factor * p.col(pivot);
    }
  }
  for (Index row = classes - 1; row >= 0; --row) {
    for (Index column = row + 1; column < classes; ++column) p.col(row) -= entry(row, column) * p.col(column);
    p.col(row) /= entry(row, row);
  }
  p = p.max(0.0);
  const Array total = p.rowwise().sum();
  return p.colwise() / total;
}

void requireProbabilities(const Model& model) {
  if (model.probability && classifies(model.parameters.type)) return;
  if (!model.optimal && classifies(model.parameters.type)) {
    throw Error(
        ErrorCode::TimeLimit,
        "The training was stopped, by timeLimit or between steps, before any probabilities were fitted.")
        .about("timeLimit");
  }
  throw Error(ErrorCode::InvalidInput,
              "Probabilities need a classifier that was trained with probability: true.")
      .about("probability");
}

}  // namespace svm
