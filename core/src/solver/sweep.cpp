#include "solver/sweep.h"

#include <algorithm>
#include <utility>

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
  near_.reserve(3 * aim.quota + KernelSum::kBlock);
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
    judge(std::move(block));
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

void Sweep::judge(Indexes block) {
  const Variables& variables = residuals_.variables();
  const Array& bounds = residuals_.errors();
  keepWhere(block, [&](Index v) { return aim_.levels.excess(variables, v) + bounds[v] >= nearEnough_; });
  for (const Index v : block) {
    if (judged_[v] != 0 || residuals_.vague(v, aim_.accuracy)) continue;
    judged_[v] = 1;
    const double excess = aim_.levels.excess(variables, v);
    const double error =
        bounds[v] <= aim_.accuracy.tolerated ? std::min(bounds[v], aim_.accuracy.wanted) : bounds[v];
    if (excess < -error) {
      near_.push_back({v, excess});
      continue;
    }
    worst_ = std::max(worst_, excess - error);
    rounding_ = std::max(rounding_, error);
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
