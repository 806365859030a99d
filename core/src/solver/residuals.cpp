#include "solver/residuals.h"

#include <algorithm>
#include <cmath>

namespace svm {
namespace {

/// Stands for an unknown error. Being finite, it can be added to the variables' infinite masks.
constexpr double kUnknown = 1e300;

}  // namespace

Terms termsOf(const Points& points, const Array& coefficients) {
  const Indexes support = nonZero(coefficients);
  const Index count = std::ssize(support);
  std::vector<Terms::Term> terms(count);
  for (Index k = 0; k < count; ++k) terms[k] = {k, 0, coefficients[support[k]]};
  return {points.subset(support), std::move(terms)};
}

Residuals::Residuals(const Points& points, const Problem& problem, double bytes)
    : points_(points),
      target_(problem.target),
      bytes_(bytes),
      variables_{problem.start,         problem.lower,         problem.upper, problem.target,
                 Array(target_.size()), Array(target_.size()), problem.split},
      route_(target_.size(), Route::None) {
  for (Index v = 0; v < variables_.size(); ++v) {
    variables_.set(v, problem.start[v]);
    if (variables_.isFree(v)) free_.push_back(v);
  }
  errors_.setConstant(variables_.size(), coefficients().abs().maxCoeff() == 0 ? 0 : kUnknown);
}

Array Residuals::coefficients() const {
  const Index n = points_.size();
  if (variables_.size() == n) return variables_.beta;
  return variables_.beta.head(n) + variables_.beta.tail(n);
}

void Residuals::store(Index point, double value, double error, Route route) {
  for (Index v = point; v < variables_.size(); v += points_.size()) {
    variables_.residual[v] = target_[v] - value;
    errors_[v] = error + 2 * kRoundoff * (std::abs(target_[v]) + std::abs(value));
    route_[v] = route;
  }
}

void Residuals::refresh(const Indexes& variables, Index expected, double accuracy, Budget& budget) {
  if (!sum_) {
    sum_.emplace(termsOf(points_, coefficients()), std::max(expected, points_.size() / 4), accuracy, bytes_);
    cost_ = sum_->cost();
  }
  Indexes fast;
  fast.reserve(variables.size());
  for (const Index v : variables) {
    const Index point = v < points_.size() ? v : v - points_.size();
    if (route_[v] == Route::None) {
      fast.push_back(point);
    } else if (route_[v] == Route::Fast) {
      const auto [values, errors] = sum_->precise(points_, point);
      store(point, values[0], errors[0], Route::Precise);
      budget.spend(sum_->preciseCost());
    }
  }
  if (fast.empty()) return;
  const Points targets = points_.subset(fast);
  const Matrix values = sum_->evaluate(targets);
  for (Index i = 0; i < targets.size(); ++i) {
    store(fast[i], values(i, 0), sum_->error() * targets.norms()[i], Route::Fast);
  }
  budget.spend(static_cast<double>(targets.size()) * (10 + cost_));
}

bool Residuals::absorb(const WorkingSet& set) {
  const Indexes& members = set.members();
  const Array& norms = set.points().norms();
  const Array change = set.beta - gather(variables_.beta, members);
  const Array before = gather(variables_.residual, members);
  const Array errorsBefore = gather(errors_, members);
  const double mass = (change.abs() * norms).sum();
  if ((change == 0).all()) return false;

  // ‖Δw‖² = ΔβᵀKΔβ, and KΔβ is what the members' residuals lost. Σ|Δβ|·norm serves any kernel.
  const double drift = set.drift();
  const double squaredShift = std::max(0.0, (change * (before - set.residual)).sum()) + 2 * mass * drift;
  const double shift = definite(points_.kernel()) ? std::min(mass, std::sqrt(squaredShift)) : mass;
  for (Index start = 0; start < variables_.size(); start += points_.size()) {
    errors_.segment(start, points_.size()) += shift * points_.norms();
  }
  std::ranges::fill(route_, Route::None);
  sum_.reset();

  free_.clear();
  for (Index k = 0; k < set.size(); ++k) {
    const Index v = members[k];
    variables_.set(v, set.beta[k]);
    variables_.residual[v] = set.residual[k];
    errors_[v] = errorsBefore[k] + drift * norms[k];
    if (set.isFree(k)) free_.push_back(v);
  }
  return (change * (before + set.residual)).sum() / 2 > (change.abs() * errorsBefore).sum() / 16;
}

}  // namespace svm
