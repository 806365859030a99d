#include "solver/residuals.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sum/precise_sum.h"

namespace svm {
namespace {

/// Stands for an unknown error. Being finite, it can be added to the variables' infinite masks.
constexpr double kUnknown = 1e300;

}  // namespace

Residuals::Residuals(const Points& points, const Problem& problem, double bytes)
    : points_(points),
      target_(problem.target),
      bytes_(bytes),
      variables_{problem.start,         problem.lower,         problem.upper, problem.target,
                 Array(target_.size()), Array(target_.size()), problem.split},
      route_(target_.size(), Route::None),
      roughSuits_(RoughPoints::suit(points)) {
  for (Index v = 0; v < variables_.size(); ++v) {
    variables_.set(v, problem.start[v]);
    if (variables_.isFree(v)) free_.push_back(v);
  }
  errors_.setConstant(variables_.size(), coefficients().abs().maxCoeff() == 0 ? 0 : kUnknown);
}

void Residuals::mergeRepeats() {
  Indexes order = free_;
  points_.sortByPlace(order);
  for (auto taker = order.begin(); taker != order.end(); ++taker) {
    const Index v = *taker;
    for (auto giver = taker + 1; giver != order.end() && variables_.isFree(v) && points_.samePlace(v, *giver);
         ++giver) {
      const Index w = *giver;
      if (target_[w] != target_[v] || variables_.upper[w] != variables_.upper[v]) continue;
      const double sign = variables_.upper[v] > 0 ? 1 : -1;
      const double amount = sign * std::min(std::abs(variables_.beta[w]), variables_.room(v, sign));
      variables_.move(v, amount);
      variables_.move(w, -amount);
    }
  }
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

void Residuals::prepareSum(double accuracy, Budget& budget) {
  if (sum_ && changes_ && !sum_->add(*changes_)) sum_.reset();
  const std::optional<Terms> changes = std::exchange(changes_, std::nullopt);
  if (sum_ && !sum_->outgrown(accuracy)) return;
  terms_ = Terms::of(points_, coefficients());
  budget.spend(static_cast<double>(points_.size() + 50 * terms_->sources.size()));
  sum_.emplace(*terms_, points_, KernelSum::Needs{points_.size(), accuracy / 2, bytes_});
  roughSum_.reset();
  if (roughSuits_ && sum_->direct() && terms_->sources.size() >= 32 && points_.x().cols() > 2)
    roughSum_.emplace(*terms_);
  if (roughSum_ && changes && changes->sources.size() < terms_->sources.size())
    roughChange_.emplace(*changes);
  cost_ = roughSum_ ? roughSum_->cost() : sum_->cost();
  std::ranges::replace(route_, Route::Fast, Route::Kept);
}

void Residuals::refreshRoughly(const Indexes& variables, bool byChange, Budget& budget) {
  if (variables.empty()) return;
  Indexes points = variables;
  for (Index& v : points) v = pointOf(v);
  const RoughSum& sum = byChange ? *roughChange_ : *roughSum_;
  Array values;
  Array errors;
  sum.evaluate(points_.subset(points), values, errors);
  for (Index i = 0; byChange && i < values.size(); ++i) {
    const Index v = variables[i];
    values[i] += target_[v] - variables_.residual[v];
    errors[i] += errors_[v] * (1 + 4 * kRoundoff) - shift_ * points_.norms()[points[i]];
  }
  for (Index i = 0; i < values.size(); ++i) store(points[i], values[i], errors[i], Route::Rough);
  budget.spend(static_cast<double>(points.size()) * sum.cost());
}

void Residuals::refresh(const Indexes& variables, const Accuracy& accuracy, Budget& budget) {
  prepareSum(std::sqrt(accuracy.wanted * accuracy.tolerated), budget);
  Indexes recent;
  Indexes stale;
  Indexes fast;
  fast.reserve(variables.size());
  for (const Index v : variables) {
    if (route_[v] == Route::Fast) {
      if (!terms_) terms_ = Terms::of(points_, coefficients());
      const auto [values, errors] = preciseSum(*terms_, points_, pointOf(v));
      store(pointOf(v), values[0], errors[0], Route::Precise);
      budget.spend(static_cast<double>(terms_->sources.size()) * (4 + 2 * points_.cost()));
    } else if (roughSum_ && route_[v] < Route::Rough) {
      (roughChange_ && route_[v] == Route::Previous ? recent : stale).push_back(v);
    } else if (route_[v] != Route::Precise) {
      fast.push_back(pointOf(v));
    }
  }
  refreshRoughly(recent, true, budget);
  refreshRoughly(stale, false, budget);
  if (fast.empty()) return;
  const Points targets = points_.subset(fast);
  const Matrix values = sum_->evaluate(targets);
  const double error = sum_->error();
  for (Index i = 0; i < targets.size(); ++i)
    store(fast[i], values(i, 0), error * targets.norms()[i], Route::Fast);
  budget.spend(static_cast<double>(targets.size()) * (10 + sum_->cost()));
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
  shift_ = definite(points_.kernel()) ? std::min(mass, std::sqrt(squaredShift)) : mass;
  for (Index start = 0; start < variables_.size(); start += points_.size()) {
    errors_.segment(start, points_.size()) += shift_ * points_.norms();
  }
  if (roughSum_) {
    for (Route& route : route_) route = route > Route::Previous ? Route::Previous : Route::None;
  } else {
    std::ranges::fill(route_, Route::None);
  }
  roughChange_.reset();
  if (changes_) sum_.reset();
  changes_ = Terms::of(set.points(), change);
  terms_.reset();

  free_.clear();
  for (Index k = 0; k < set.size(); ++k) {
    const Index v = members[k];
    variables_.set(v, set.beta[k]);
    variables_.residual[v] = set.residual[k];
    errors_[v] = errorsBefore[k] + drift * norms[k];
    route_[v] = Route::Kept;
    if (set.isFree(k)) free_.push_back(v);
  }
  return (change * (before + set.residual)).sum() / 2 > (change.abs() * errorsBefore).sum() / 16;
}

}  // namespace svm
