#include "solver/sweep.h"

#include <algorithm>

namespace svm {
namespace {

template <class Candidates>
void keepNearest(Candidates& candidates, Index count) {
  if (std::ssize(candidates) <= count) return;
  std::nth_element(candidates.begin(), candidates.begin() + count - 1, candidates.end(),
                   [](const auto& a, const auto& b) { return a.excess > b.excess; });
  candidates.resize(count);
}

}  // namespace

void Sweep::begin(const Aim& aim, const Indexes& recent) {
  aim_ = aim;
  left_ = residuals_.variables().size();
  violators_.clear();
  near_.clear();
  nearEnough_ = -kInfinity;
  worst_ = rounding_ = 0;
  refreshedAny_ = false;
  judged_.assign(left_, 0);
  judge(recent);
}

bool Sweep::step(Budget& budget) {
  while (!complete() && !filled() && budget.left()) {
    const Index wanted = std::clamp<Index>(2 * (aim_.quota - std::ssize(violators_)), 64, KernelSum::kBlock);
    Indexes block(std::min(left_, wanted));
    for (Index& v : block) v = order_.next();
    left_ -= std::ssize(block);
    budget.spend(5 * static_cast<double>(block.size()));
    refresh(block, budget);
    judge(block);
  }
  return complete() || filled();
}

void Sweep::refresh(const Indexes& block, Budget& budget) {
  const Variables& variables = residuals_.variables();
  const double leeway = std::max(aim_.levels[0].leeway, aim_.levels[1].leeway);
  Indexes doubtful = block;
  while (true) {
    keepWhere(doubtful, [&](Index v) {
      const bool mayViolate = aim_.levels.excess(variables, v) + residuals_.errors()[v] > -leeway;
      return static_cast<int>(mayViolate) & static_cast<int>(residuals_.vague(v, aim_.accuracy));
    });
    if (doubtful.empty()) return;
    residuals_.refresh(doubtful, aim_.accuracy, budget);
    refreshedAny_ = true;
  }
}

void Sweep::judge(const Indexes& block) {
  const Variables& variables = residuals_.variables();
  for (const Index v : block) {
    const double excess = aim_.levels.excess(variables, v);
    const double bound = residuals_.errors()[v];
    const double error = bound <= aim_.accuracy.tolerated ? std::min(bound, aim_.accuracy.wanted) : bound;
    if (excess + error < nearEnough_ || residuals_.vague(v, aim_.accuracy) || judged_[v] != 0) continue;
    judged_[v] = 1;
    worst_ = std::max(worst_, excess - error);
    if (excess + error >= 0) rounding_ = std::max(rounding_, error);
    if (variables.isFree(v)) continue;
    if (excess > aim_.threshold + error) {
      violators_.push_back(v);
    } else {
      near_.push_back({v, excess});
    }
  }
  const Index wanted = aim_.quota + 1;
  if (std::ssize(near_) > 3 * wanted) {
    keepNearest(near_, wanted);
    nearEnough_ = std::min(0.0, near_.back().excess);
  }
}

Indexes Sweep::members() {
  const Indexes& free = residuals_.free();
  const Index few = 32 + 2 * std::ssize(violators_) + std::ssize(free) / 8;
  keepNearest(near_, std::min(few, aim_.quota + 1));
  std::vector<char> chosen(residuals_.variables().size());
  for (const Index v : free) chosen[v] = 1;
  for (const Index v : violators_) chosen[v] = 1;
  for (const Candidate& candidate : near_) chosen[candidate.variable] = 1;
  for (const Level& level : aim_.levels) {
    for (const Index v : level.ends) {
      if (v >= 0) chosen[v] = 1;
    }
  }
  return indexesWhere(std::ssize(chosen), [&](Index v) { return chosen[v]; });
}

}  // namespace svm
