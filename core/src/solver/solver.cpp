#include "solver/solver.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace svm {
namespace {

/// Rounds in a row that may gain nothing beyond rounding before the problem counts as unresolvable.
constexpr int kMostStalls = 12;

}  // namespace

Solver::Solver(Points points, Problem problem, const Settings& settings)
    : points_(std::move(points)),
      problem_(std::move(problem)),
      settings_(settings),
      residuals_(points_, problem_, settings.bytes / 4),
      order_(problem_.target.size()) {}

bool Solver::step(Budget& budget) {
  while (outcome_ == Solution::Outcome::Stopped && budget.left()) {
    if (inRound_) {
      if (round_->step(budget)) finishRound();
    } else if (!doubtful_.empty()) {
      refreshDoubtful(budget);
    } else {
      review(budget);
    }
  }
  return outcome_ != Solution::Outcome::Stopped;
}

/// Decides what comes next: refresh some residuals, stop, or start a round.
void Solver::review(Budget& budget) {
  const Variables& variables = residuals_.variables();
  const Array& errors = residuals_.errors();
  const Array& excess = certificate_.excess;
  certificate_.update(variables, errors, residuals_.free());
  budget.spend(100 + 4 * static_cast<double>(variables.size()));
  if (!finite(variables.residual)) {
    outcome_ = Solution::Outcome::Unresolved;
    return;
  }
  accuracy_ = std::max(goal(), certificate_.sureViolation / 50) / 32;

  // The free variables place the levels, so they come before the rest.
  const auto vague = [&](Index v) { return errors[v] > accuracy_ && residuals_.improvable(v); };
  std::ranges::copy_if(residuals_.free(), std::back_inserter(doubtful_), vague);
  violators_ = -variables.size();
  if (!doubtful_.empty()) return;

  violators_ = 0;
  for (Index v = 0; v < variables.size(); ++v) violators_ += violates(v, excess[v]) ? 1 : 0;
  if (violators_ < quota()) {
    for (Index count = 0; count < variables.size(); ++count) {
      const Index v = order_.next();
      if (excess[v] + errors[v] > -certificate_.groups[variables.groupOf(v)].leeway && vague(v))
        doubtful_.push_back(v);
    }
    std::ranges::reverse(doubtful_);
    if (!doubtful_.empty()) return;
  }

  const bool lostInRounding = violators_ < quota() && certificate_.sureViolation <= rounding();
  if ((stalls_ == 0 ? certificate_.gap : certificate_.violation) <= goal() && goal() > 0) {
    // The certificate is content with bounds, but the objective needs the residual of every support vector.
    for (Index v = 0; v < variables.size(); ++v) {
      if (vague(v) && variables.beta[v] != 0) doubtful_.push_back(v);
    }
    if (doubtful_.empty()) outcome_ = Solution::Outcome::Optimal;
  } else if (stalls_ > kMostStalls || (lostInRounding && rounding() >= goal())) {
    outcome_ = Solution::Outcome::Unresolved;
  } else {
    startRound();
  }
}

/// Refreshes one block. Finding enough violators for a round is reason to leave the rest in doubt.
void Solver::refreshDoubtful(Budget& budget) {
  const Index count = std::min(KernelSum::kBlock, std::ssize(doubtful_));
  const Indexes block(doubtful_.end() - count, doubtful_.end());
  residuals_.refresh(block, std::ssize(doubtful_), accuracy_, budget);
  doubtful_.resize(doubtful_.size() - count);

  const Variables& variables = residuals_.variables();
  for (const Index v : block) {
    const double above = variables.residual[v] - certificate_.groups[variables.groupOf(v)].level;
    violators_ += violates(v, std::max(above + variables.rise[v], -above - variables.fall[v])) ? 1 : 0;
  }
  if (violators_ >= quota()) {
    order_.resumeAfter(block.front());
    doubtful_.clear();
  }
}

bool Solver::violates(Index v, double excess) const {
  const double error = residuals_.errors()[v];
  return excess > goal() / 2 + error && (error <= accuracy_ || !residuals_.improvable(v));
}

/// The tolerance, in the units of the residuals.
double Solver::goal() const {
  return settings_.tolerance * (problem_.dividesByRho ? std::max(0.0, certificate_.rho()) : 1);
}

/// The largest error among the variables that may be violating.
double Solver::rounding() const {
  return (certificate_.excess + residuals_.errors() >= 0).select(residuals_.errors(), 0).maxCoeff();
}

/// How many violators make a round. Larger rounds pay more for each column, and smaller ones for refreshing.
Index Solver::quota() const {
  const auto size = static_cast<double>(residuals_.variables().size());
  if (!settings_.shrinking) return static_cast<Index>(size) + 1;
  const double balanced = std::sqrt(size * (10 + residuals_.cost()) / points_.cost()) / 4;
  return static_cast<Index>(std::max({32.0, balanced, static_cast<double>(residuals_.free().size()) / 2}));
}

/// The free variables, an even sample of the violators, and those closest to violating.
/// The very worst violators lie close together, so few of them would move.
Indexes Solver::chooseMembers() {
  const Variables& variables = residuals_.variables();
  const Array& excess = certificate_.excess;
  Indexes members;
  const Index quota = this->quota();
  if (variables.size() <= 2 * quota + std::ssize(residuals_.free())) {
    members.resize(variables.size());
    std::iota(members.begin(), members.end(), 0);
    return members;
  }

  members = residuals_.free();
  for (const auto& group : certificate_.groups) {
    std::ranges::copy_if(group.extremes, std::back_inserter(members), [](Index v) { return v >= 0; });
  }
  Indexes near;
  Index sampled = 0;
  Scatter order = order_;
  for (Index count = 0; count < variables.size(); ++count) {
    const Index v = order.next();
    if ((residuals_.errors()[v] > accuracy_ && residuals_.improvable(v)) || variables.isFree(v)) continue;
    if (excess[v] <= 0) {
      near.push_back(v);
    } else if (sampled < 2 * quota) {
      members.push_back(v);
      ++sampled;
    }
  }
  const auto last = near.begin() + std::min(std::ssize(near), std::min(quota / 2, 16 + 2 * sampled));
  std::ranges::nth_element(near, last, std::greater(), [&](Index v) { return excess[v]; });
  members.insert(members.end(), near.begin(), last);
  std::ranges::sort(members);
  members.erase(std::ranges::unique(members).begin(), members.end());
  return members;
}

void Solver::startRound() {
  Indexes members = chooseMembers();
  double noise = 0;
  for (const Index v : residuals_.free()) noise = std::max(noise, residuals_.errors()[v]);
  // While many violators are left outside, solving this set closely would be wasted.
  const double rough = violators_ >= quota() || goal() == 0 ? certificate_.sureViolation / 20 : 0;
  const double gap = std::max({0.9 * goal() - 2 * noise, noise / 4, rough});
  const bool pivotFirst = stalls_ % 2 == 0 && round_ && round_->pivoted();
  round_ = std::make_unique<Round>(
      points_, residuals_.variables(), std::move(members),
      Round::Settings{gap, 0.75 * settings_.bytes, settings_.smoOnly, pivotFirst}, round_.get());
  inRound_ = true;
  ++rounds_;
}

void Solver::finishRound() {
  inRound_ = false;
  if (round_->ray().size() > 0) {
    ray_.setZero(points_.size());
    for (Index k = 0; k < round_->set().size(); ++k) ray_[round_->set().members()[k]] = round_->ray()[k];
    outcome_ = Solution::Outcome::Unbounded;
  } else {
    stalls_ = residuals_.absorb(round_->set()) ? 0 : stalls_ + 1;
  }
}

Solution Solver::solution() const {
  std::optional<Residuals> midRound;
  if (inRound_) midRound.emplace(residuals_).absorb(round_->set());
  const Residuals& residuals = inRound_ ? *midRound : residuals_;
  const Variables& variables = residuals.variables();
  std::optional<Certificate> unfinished;
  if (outcome_ == Solution::Outcome::Stopped)
    unfinished.emplace().update(variables, residuals.errors(), residuals.free());
  const Certificate& certificate = unfinished ? *unfinished : certificate_;

  const Array coefficients = residuals.coefficients();
  double squaredNorm = (variables.beta * (problem_.target - variables.residual)).sum();
  // At a huge C that sum cancels, and explicit features give ‖w‖² far more closely.
  if (!unfinished && (variables.beta.abs() * residuals.errors()).sum() > 1e-2 * squaredNorm) {
    const KernelSum sum(termsOf(points_, coefficients), kMaxRows, 0, settings_.bytes);
    squaredNorm = sum.squaredNorm().value_or(squaredNorm);
  }
  return {outcome_,
          outcome_ == Solution::Outcome::Unbounded ? ray_ : coefficients,
          {certificate.groups[0].level, certificate.groups[variables.groups() - 1].level},
          certificate.violation,
          outcome_ == Solution::Outcome::Unresolved ? rounding() : 0,
          squaredNorm,
          squaredNorm / 2 - (problem_.target * variables.beta).sum()};
}

double Solver::progress() const { return 1 - 1 / (1 + static_cast<double>(rounds_) / 12); }

void Solver::prepare() {
  for (Budget least{1}; !inRound_ && !step(least);) least = {1};
}

std::optional<std::array<Index, 2>> Solver::nextPair() {
  while (true) {
    prepare();
    Budget least{1};
    if (step(least)) return std::nullopt;
    if (!round_->pair()) continue;
    const Indexes& members = round_->set().members();
    return std::array{members[(*round_->pair())[0]] % points_.size(),
                      members[(*round_->pair())[1]] % points_.size()};
  }
}

}  // namespace svm
