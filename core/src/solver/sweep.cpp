#include "solver/sweep.h"

#include <algorithm>
#include <numeric>

#include "solver/thresholds.h"
#include "solver/work.h"

namespace svm {
namespace {

/// A block of variables is long enough for SIMD, and short enough to stay in the processor's cache.
constexpr double kShortestBlock = 64;
constexpr double kLongestBlock = 2048;
/// Added to both counts of a rate, so that the first few variables do not decide it.
constexpr double kPriorCount = 16;
/// Blocks aim at this part of the sums that are evaluated at once, so that few spill over.
constexpr double kBlockFill = 0.9;
/// The candidates near the margin are pruned once there are this many times as many as wanted.
constexpr Index kNearSurplus = 3;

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
  inOrder_ = aim.fewExpected;
  seen_ = 0;
  left_ = residuals_.variables().size();
  violators_.clear();
  near_.clear();
  near_.reserve(kNearSurplus * (aim.quota + aim.spare) + KernelSum::kBlock);
  nearEnough_ = -kInfinity;
  worst_ = rounding_ = 0;
  refreshedAny_ = false;
  summed_ = 0;
  judged_.assign(left_, 0);
  judge(recent);
}

bool Sweep::step(Budget& budget) {
  while (!complete() && !filled() && budget.left()) {
    if (!inOrder_ && outOfReach()) {
      inOrder_ = true;
      left_ = residuals_.variables().size();
    }
    Indexes block(std::min(left_, blockSize()));
    if (inOrder_) {
      std::iota(block.begin(), block.end(), residuals_.variables().size() - left_);
    } else {
      for (Index& v : block) v = order_.next();
    }
    left_ -= std::ssize(block);
    seen_ += static_cast<double>(block.size());
    budget.spend(work::visit(std::ssize(block)));
    refresh(block, budget);
    judge(block);
  }
  return complete() || filled();
}

/// Whether, at the rate so far, all the variables will not meet the quota.
bool Sweep::outOfReach() const {
  return static_cast<double>((std::ssize(violators_) + 2) * residuals_.variables().size()) <
         static_cast<double>(aim_.quota) * seen_;
}

/// At the rates so far, this many variables will meet the quota, or else bring a block of sums in float64.
Index Sweep::blockSize() const {
  const double sums = work::count(residuals_.block());
  const auto toReach = [&](Index wanted, Index found) {
    return static_cast<Index>(std::clamp(
        static_cast<double>(wanted) * (seen_ + kPriorCount) / (static_cast<double>(found) + kPriorCount),
        std::min(kShortestBlock, sums), kLongestBlock));
  };
  const Index found = std::ssize(violators_);
  return std::min(toReach(quota() - found, found), toReach(static_cast<Index>(kBlockFill * sums), summed_));
}

/// Drops the variables that are not even near violating. Returns those of the rest that may be violating.
Indexes Sweep::screen(Indexes& block) const {
  const Variables& variables = residuals_.variables();
  const double clear = -std::max(aim_.levels[0].leeway, aim_.levels[1].leeway);
  Indexes doubtful = block;
  Index count = 0;
  keepWhere(
      block, [&count, out = doubtful.data(), residual = variables.residual.data(),
              rise = variables.rise.data(), fall = variables.fall.data(), error = residuals_.errors().data(),
              first = aim_.levels[0].value, second = aim_.levels[1].value, split = variables.split, clear,
              least = std::min(clear, nearEnough_)](Index v) {
        const double most = excessOf(residual[v] - (v < split ? first : second), rise[v], fall[v]) + error[v];
        out[count] = v;
        count += static_cast<Index>(most >= clear);
        return most >= least;
      });
  doubtful.resize(count);
  return doubtful;
}

/// Refreshes the variables that may be violating, by ever closer routes while they still may.
void Sweep::refresh(Indexes& block, Budget& budget) {
  Indexes doubtful = screen(block);
  while (true) {
    keepWhere(doubtful, [&](Index v) { return residuals_.vague(v, aim_.accuracy); });
    if (doubtful.empty()) return;
    summed_ += residuals_.refresh(doubtful, aim_.accuracy, budget);
    refreshedAny_ = true;
    doubtful = screen(block);
  }
}

void Sweep::judge(const Indexes& block) {
  const Variables& variables = residuals_.variables();
  const Array& bounds = residuals_.errors();
  for (const Index v : block) {
    if (judged_[v] != 0 || residuals_.vague(v, aim_.accuracy)) continue;
    judged_[v] = 1;
    const double excess = aim_.levels.excess(variables, v);
    // Real errors are far below their bounds, so a tolerated bound is taken to be as small as was wanted.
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
  const Index wanted = aim_.quota + aim_.spare + 1;
  if (std::ssize(near_) > kNearSurplus * wanted) {
    keepNearest(near_, wanted);
    nearEnough_ = std::min(0.0, near_.back().excess);
  }
}

/// Once violators are scarce, they lie in a few clumps, and mending one clump can bring back another. So a
/// sample of each sweep's stays in the next few rounds.
void Sweep::rememberViolators() {
  if (seen_ < kScarceAfter * work::count(residuals_.variables().size())) return remembered_.clear();
  // Two excesses of half the threshold can make a gap too.
  Indexes found = violators_;
  for (const auto& [variable, excess] : near_) {
    if (excess > aim_.threshold / 2) found.push_back(variable);
  }
  const Index most = kRememberedPerQuota * aim_.quota;
  const Index stride = 1 + kRememberedSweeps * std::ssize(found) / (most + 1);
  for (Index k = 0; k < std::ssize(found); k += stride) remembered_.push_back(found[k]);
  if (std::ssize(remembered_) > most) remembered_.erase(remembered_.begin(), remembered_.end() - most);
}

Indexes Sweep::members() {
  const Indexes& free = residuals_.free();
  const Index few = kLeastNear + kNearPerViolator * std::ssize(violators_) + std::ssize(free) / kFreePerNear;
  keepNearest(near_, std::min(few, aim_.quota + 1) + (foundAll() ? aim_.spare : 0));
  std::vector<char> chosen(residuals_.variables().size());
  for (const Index v : free) chosen[v] = 1;
  for (const Index v : violators_) chosen[v] = 1;
  for (const Candidate& candidate : near_) chosen[candidate.variable] = 1;
  for (const Index v : remembered_) chosen[v] = 1;
  rememberViolators();
  for (const Level& level : aim_.levels) {
    for (const Index v : level.ends) {
      if (v >= 0) chosen[v] = 1;
    }
  }
  return indexesWhere(std::ssize(chosen), [&](Index v) { return chosen[v]; });
}

}  // namespace svm
