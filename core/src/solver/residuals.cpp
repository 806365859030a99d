#include "solver/residuals.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/repeats.h"
#include "solver/thresholds.h"
#include "solver/work.h"
#include "sum/precise_sum.h"

namespace svm {

Residuals::Residuals(const Points& points, const Problem& problem, RoughSum* roughSum, double bytes)
    : points_(points),
      target_(problem.target),
      bytes_(bytes),
      variables_{{}, problem.lower, problem.upper, problem.target, {}, {}, problem.split},
      route_(target_.size(), Route::None),
      roughSum_(roughSum) {
  startAt(problem.start);
}

void Residuals::startAt(const Array& start) {
  variables_.beta = start;
  variables_.markBounds();
  free_ = variables_.free();
  // The residuals are still those of β = 0.
  Array weights = coefficients();
  errors_.setZero(start.size());
  if (weights.abs().maxCoeff() != 0) widenErrors((weights.abs() * points_.norms()).sum());
  if (roughSum_ != nullptr) roughSum_->aim(std::move(weights));
}

/// Allows for a change of f by at most `shift` times each point's norm.
void Residuals::widenErrors(double shift) {
  // Unless the kernel is bounded, the norms say nothing of values that have not been computed.
  if (!points_.kernel()->bounded || !std::isfinite(shift)) {
    errors_.setConstant(kUnknown);
    return;
  }
  for (Index start = 0; start < variables_.size(); start += points_.size())
    errors_.segment(start, points_.size()) += shift * points_.norms();
}

void Residuals::mergeRepeats() {
  // A merged point was summed into every residual that is known, so the norms hold for it.
  const double rounded = svm::mergeRepeats(points_, target_, variables_, free_);
  if (rounded > 0) errors_ += rounded * points_.norms().maxCoeff();
}

KnownSums Residuals::knownSums() const {
  // A residual's bound has room for the rounding of these two subtractions.
  const Index n = points_.size();
  const auto sums = target_ - variables_.residual;
  KnownSums known{coefficients(), (sums - errors_).head(n), (sums + errors_).head(n)};
  if (variables_.size() > n) {
    known.low = known.low.max((sums - errors_).tail(n));
    known.high = known.high.min((sums + errors_).tail(n));
  }
  return known;
}

Array Residuals::coefficients() const {
  const Index n = points_.size();
  if (variables_.size() == n) return variables_.beta;
  return variables_.beta.head(n) + variables_.beta.tail(n);
}

void Residuals::store(Index point, double value, double error, Route route) {
  for (Index v = point; v < variables_.size(); v += points_.size()) {
    variables_.residual[v] = target_[v] - value;
    errors_[v] = error + 4 * kRoundoff * (std::abs(target_[v]) + std::abs(value));
    route_[v] = route;
  }
}

void Residuals::prepareSum(double accuracy, Budget& budget) {
  if (sum_ && changes_ && !sum_->add(*changes_)) sum_.reset();
  changes_.reset();
  if (sum_ && !sum_->outgrown(accuracy)) return;
  terms_ = Terms::of(points_, coefficients());
  budget.spend(work::prepareSum(points_.size(), terms_->sources.size()));
  sum_.emplace(*terms_, points_, KernelSum::Needs{points_.size(), accuracy / 2, bytes_});
  if (roughSum_ == nullptr) cost_ = sum_->cost();
  std::ranges::replace(route_, Route::Fast, roughSum_ != nullptr ? Route::Rough : Route::Kept);
}

bool Residuals::refreshUnknown(Budget& budget) {
  if (errors_.maxCoeff() < kUnknown) return true;
  if (!runningSum_) runningSum_ = std::make_shared<RunningSum>(points_, bytes_);
  if (!runningSum_->follow(coefficients(), pointsOf(free_, points_.size()), budget)) return false;
  for (Index point = 0; point < points_.size(); ++point)
    store(point, runningSum_->value(point), runningSum_->error(point), Route::Kept);
  return true;
}

bool Residuals::prepare(const Accuracy& accuracy, Budget& budget) {
  if (!points_.kernel()->bounded) return refreshUnknown(budget);
  for (Index v = 0; roughSum_ != nullptr && v < variables_.size(); ++v) {
    if (vague(v, accuracy)) return roughSum_->step(budget);
  }
  for (Index v = 0; points_.stored() && v < variables_.size(); ++v) {
    if (!vague(v, accuracy)) continue;
    prepareSum(std::sqrt(accuracy.wanted * accuracy.tolerated), budget);
    return sum_->prepare(points_, budget);
  }
  return true;
}

void Residuals::refreshRoughly(Index point) {
  Budget unlimited{kInfinity};
  roughSum_->step(unlimited);
  store(point, roughSum_->value(point), roughSum_->error(point), Route::Rough);
}

const Terms& Residuals::terms() {
  if (!terms_) terms_ = Terms::of(points_, coefficients());
  return *terms_;
}

void Residuals::refreshPrecisely(Index point, double wanted, Budget& budget) {
  const PreciseSum sum = preciseSum(terms(), points_, point, wanted);
  store(point, sum.values[0], sum.errors[0], Route::Precise);
  budget.spend(sum.work);
}

double Residuals::leastError() {
  const Index point = free_.empty() ? 0 : pointOf(free_[0], points_.size());
  const double plain = preciseSum(terms(), points_, point).errors[0];
  return preciseSum(terms(), points_, point, plain / 2).errors[0];
}

Index Residuals::block() const {
  // A wide table's products are as quick 16 at a time.
  constexpr double kLeast = 16;
  constexpr double kLongestWork = 3e7;
  if (!points_.table() || points_.stored()) return KernelSum::kBlock;
  const double fitting = kLongestWork / (work::count(points_.size()) * points_.cost());
  return static_cast<Index>(std::clamp(fitting, kLeast, work::count(KernelSum::kBlock)));
}

bool Residuals::refreshAll(Indexes& variables, const Accuracy& accuracy, Budget& budget) {
  const Index most = this->block();
  Indexes block;
  while (!variables.empty() || !block.empty()) {
    for (; !variables.empty() && std::ssize(block) < most; variables.pop_back()) {
      if (vague(variables.back(), accuracy)) block.push_back(variables.back());
    }
    if (block.empty() || !budget.left()) break;
    refresh(block, accuracy, budget);
    keepWhere(block, [&](Index v) { return vague(v, accuracy); });
  }
  variables.insert(variables.end(), block.begin(), block.end());
  return variables.empty();
}

Index Residuals::refresh(const Indexes& variables, const Accuracy& accuracy, Budget& budget) {
  const auto rough = [&](Index v) { return roughSum_ != nullptr && route_[v] < Route::Rough; };
  if (!std::ranges::all_of(variables, rough))
    prepareSum(std::sqrt(accuracy.wanted * accuracy.tolerated), budget);
  Indexes fast = variables;
  keepWhere(fast, [&](Index v) {
    if (route_[v] == Route::Fast) {
      refreshPrecisely(pointOf(v, points_.size()), accuracy.wanted, budget);
    } else if (rough(v)) {
      refreshRoughly(pointOf(v, points_.size()));
    } else {
      return route_[v] != Route::Precise;
    }
    return false;
  });
  fast = pointsOf(std::move(fast), points_.size());
  if (fast.empty()) return 0;
  prepareSum(std::sqrt(accuracy.wanted * accuracy.tolerated), budget);
  const double error = sum_->error();
  for (auto from = fast.begin(); from != fast.end();) {
    // Equal parts, since a few targets cost nearly as much as a full block.
    const Index left = fast.end() - from;
    const auto to = from + left / ((left - 1) / KernelSum::kBlock + 1);
    const Indexes block(std::exchange(from, to), to);
    const Points targets = points_.subset(block);
    const Matrix values = sum_->evaluate(targets);
    for (Index i = 0; i < targets.size(); ++i)
      store(block[i], values(i, 0), error * targets.norms()[i], Route::Fast);
  }
  const double spent = static_cast<double>(fast.size()) * work::refresh(sum_->cost());
  budget.spend(spent);
  fastWork_ += spent;
  return std::ssize(fast);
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
  const Array drift = set.drift();
  const double squaredShift =
      std::max(0.0, (change * (before - set.residual)).sum()) + 2 * (change.abs() * drift).sum();
  widenErrors(points_.kernel()->definite ? std::min(mass, std::sqrt(squaredShift)) : mass);
  std::ranges::fill(route_, Route::None);
  if (changes_) sum_.reset();
  changes_ = Terms::of(set.points(), change);
  terms_.reset();

  free_.clear();
  for (Index k = 0; k < set.size(); ++k) {
    const Index v = members[k];
    variables_.set(v, set.beta[k]);
    variables_.residual[v] = set.residual[k];
    errors_[v] = errorsBefore[k] + drift[k];
    route_[v] = Route::Kept;
    if (set.isFree(k)) free_.push_back(v);
  }
  if (roughSum_ != nullptr) {
    roughSum_->aim(coefficients());
    // Each round passes over the free variables' columns several times, and may compute them again.
    constexpr double kCostPerFree = 3;
    cost_ = kCostPerFree * static_cast<double>(free_.size()) +
            std::exchange(fastWork_, 0) / static_cast<double>(points_.size());
  }
  // Rounding is far below its bound, and most of all in float32.
  const double noise =
      (change.abs() * errorsBefore).sum() / (roughSum_ != nullptr ? kRoughBoundOverError : kGainOverBound);
  return (change * (before + set.residual)).sum() / 2 > noise;
}

}  // namespace svm
