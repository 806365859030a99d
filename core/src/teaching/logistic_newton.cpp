#include "teaching/logistic_newton.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric.h"
#include "solver/triangular.h"
#include "svm/error.h"
#include "teaching/kernel_factor.h"

namespace svm {
namespace {

/// The Hessian is formed exactly for this many unknowns. They hold its largest eigenvalues.
constexpr Index kLeadingUnknowns = 96;
/// Each step leaves at most this share of the gradient, were the objective quadratic.
constexpr double kStepResidual = 0.02;
/// Newton's method takes some tens of steps. One that takes this many is going round in rounding errors.
constexpr Index kMostNewtonSteps = 300;

double wrongProbability(double score) { return 1 / (1 + std::exp(score)); }

}  // namespace

LogisticNewton::LogisticNewton(const std::vector<Array>& coordinates, Array y, Array costs, double tolerance)
    : coordinates_(coordinates),
      y_(std::move(y)),
      costs_(std::move(costs)),
      tolerance_(tolerance),
      ones_(Array::Ones(y_.size())),
      unknowns_(Array::Zero(std::ssize(coordinates) + 1)),
      f_(Array::Zero(y_.size())),
      coefficients_(f_),
      curvatures_(f_),
      diagonal_(unknowns_) {}

bool LogisticNewton::step(Budget& budget) {
  while (budget.left()) {
    if (refinements_ == 0 && !beginStep(budget)) return true;
    if (refineStep()) takeStep();
    budget.spend(static_cast<double>(f_.size() * unknowns_.size()));
  }
  return false;
}

double LogisticNewton::squaredNorm() const { return innerProduct(unknowns_, unknowns_) - bias() * bias(); }

Array LogisticNewton::valuesAlong(const Array& direction) const {
  Array values = Array::Zero(f_.size());
  for (Index k = 0; k < direction.size(); ++k) addMultiple(values, direction[k], column(k));
  return values;
}

Array LogisticNewton::gathered(const Array& direction, const Array& weights) const {
  Array sums = direction;
  sums[0] = 0;
  for (Index k = 0; k < sums.size(); ++k) sums[k] += innerProduct(weights, column(k));
  return sums;
}

Array LogisticNewton::preconditioned(const Array& residual) const {
  Array solved = residual;
  forward(leading_, solved.data(), leading_.rows());
  backward(leading_, solved.data(), leading_.rows());
  for (Index k = leading_.rows(); k < solved.size(); ++k) solved[k] /= diagonal_[k];
  return solved;
}

bool LogisticNewton::beginStep(Budget& budget) {
  for (Index i = 0; i < f_.size(); ++i) {
    const double wrong = wrongProbability(y_[i] * f_[i]);
    coefficients_[i] = costs_[i] * y_[i] * wrong;
    curvatures_[i] = costs_[i] * wrong * (1 - wrong);
  }
  residual_ = gathered(-unknowns_, coefficients_);
  const double squaredGradient = innerProduct(residual_, residual_);
  // b has no penalty to give it curvature, so where every cost is small, a small gradient says little of it.
  const double biasTolerance = tolerance_ * innerProduct(curvatures_, ones_);
  if (squaredGradient <= tolerance_ * tolerance_ && std::abs(residual_[0]) <= biasTolerance) return false;
  if (++steps_ > kMostNewtonSteps || !std::isfinite(squaredGradient)) {
    throw Error(
        ErrorCode::IllConditioned,
        "Logistic regression needs more digits than float64 has here. Lower cost, or scale the data.");
  }

  const Index size = std::min(kLeadingUnknowns, unknowns_.size());
  leading_.resize(size, size);
  for (Index k = 0; k < unknowns_.size(); ++k) {
    const Array weighted = curvatures_ * column(k);
    diagonal_[k] = innerProduct(weighted, column(k)) + (k == 0 ? 0 : 1);
    if (k >= size) continue;
    // Cholesky's method, a row at a time. No pivot of w's can truly be below the 1 that ½‖w‖² gives it.
    Array row(k);
    for (Index j = 0; j < k; ++j) row[j] = innerProduct(weighted, column(j));
    forward(leading_, row.data(), k);
    for (Index j = 0; j < k; ++j) leading_(k, j) = row[j];
    leading_(k, k) = std::sqrt(std::max(diagonal_[k] - innerProduct(row, row), k == 0 ? kTiny : 1));
  }
  budget.spend(static_cast<double>(f_.size()) * static_cast<double>(size * size + 8 * unknowns_.size()) / 4);

  step_ = Array::Zero(unknowns_.size());
  search_ = preconditioned(residual_);
  alignment_ = innerProduct(residual_, search_);
  goal_ = kStepResidual * kStepResidual * squaredGradient;
  refinements_ = 2 * unknowns_.size();
  return true;
}

bool LogisticNewton::refineStep() {
  const Array bent = gathered(search_, curvatures_ * valuesAlong(search_));
  const double length = alignment_ / innerProduct(search_, bent);
  addMultiple(step_, length, search_);
  addMultiple(residual_, -length, bent);
  if (--refinements_ == 0 || !(innerProduct(residual_, residual_) > goal_)) return true;
  Array next = preconditioned(residual_);
  const double earlier = std::exchange(alignment_, innerProduct(residual_, next));
  addMultiple(next, alignment_ / earlier, search_);
  search_ = std::move(next);
  return false;
}

void LogisticNewton::takeStep() {
  const Array change = valuesAlong(step_);
  const auto slopeAt = [&](double length) {
    double slope = 0;
    for (Index k = 1; k < step_.size(); ++k) slope += (unknowns_[k] + length * step_[k]) * step_[k];
    for (Index i = 0; i < f_.size(); ++i)
      slope -= costs_[i] * y_[i] * change[i] * wrongProbability(y_[i] * (f_[i] + length * change[i]));
    return slope;
  };
  // Near the optimum, the objective's fall is lost in its rounding, so slopes decide. They only rise along
  // the step, so the objective falls wherever those at the middle and at the end sum to less than 0.
  double length = 1;
  while (length > 1e-12 && slopeAt(length / 2) + slopeAt(length) > 0) length /= 2;
  addMultiple(unknowns_, length, step_);
  addMultiple(f_, length, change);
  refinements_ = 0;
}

}  // namespace svm
