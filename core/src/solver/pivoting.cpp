#include "solver/pivoting.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lanes.h"
#include "solver/levels.h"
#include "solver/thresholds.h"
#include "solver/work.h"

namespace svm {
namespace {

/// A variable's curvature over its squared norm is the squared sine of its angle with the members' span.
/// Above the first of these it joins them at once. Below the second it depends on them.
constexpr double kClearlyIndependent = 1e-5;
constexpr double kBarelyIndependent = 1e-11;
/// The error of a computed curvature, over the squared length of its direction.
constexpr double kCurvatureRounding = 16 * kRoundoff;
/// In a ray, a part this much smaller than the largest is only rounding.
constexpr double kNegligibleInRay = 1e-9;

}  // namespace

Pivoting::Pivoting(WorkingSet& set, std::optional<Basis::Saved> factor)
    : set_(set), basis_(set), direction_(set.size() + 3), pending_(Array::Zero(set.size())) {
  waiting_ = set.free();
  if (!factor || !basis_.restore(std::move(*factor))) chooseReferences();
  keepWhere(waiting_, [&](Index k) { return k != basis_.referenceOf(k) && !basis_.holds(k); });
}

void Pivoting::chooseReferences() {
  const Array& norms = set_.points().norms();
  for (const Index k : waiting_) {
    // The reference's norm enters every difference, so the least one loses the fewest digits.
    const Index reference = basis_.referenceOf(k);
    if (reference < 0 || norms[k] < norms[reference]) basis_.setReference(k);
  }
  for (int g = 0; g < set_.groups(); ++g) {
    if (basis_.reference(g) >= 0 || set_.group(g).size == 0) continue;
    const Index riser = largest(set_.group(g), [&](auto at) {
                          return at(set_.residual.data()) + at(set_.rise.data());
                        }).index;
    basis_.setReference(riser >= 0 ? riser : set_.group(g).start);
  }
}

std::optional<Basis::Saved> Pivoting::takeFactor() {
  const Index rank = basis_.size();
  if (rank < kLeastKeptRank || basis_.updates() > kMostUpdatesPerRow * rank) return std::nullopt;
  return basis_.save();
}

Pivoting::Result Pivoting::step(double gap, Budget& budget) {
  if (levelled_ && listed_.empty()) {
    set_.propagateSome(moved_, pending_, budget);
    if (!settled()) return Result::Moved;
    budget.spend(work::findViolator(set_.size()));
    listViolators(gap / 2);
    return listed_.empty() ? Result::Converged : Result::Moved;
  }
  ++pivots_;
  budget.spend(work::factor(basis_.size()));
  if (levelled_) return enterListed(gap / 2);
  if (waiting_.empty() && deferred_.empty()) {
    level();
  } else {
    Indexes& queue = waiting_.empty() ? deferred_ : waiting_;
    adopt(queue.back());
    queue.pop_back();
  }
  return Result::Moved;
}

/// Lists the worst violator in each of several stretches. The worst of all would lie close together, and the
/// first to move would mend the others.
void Pivoting::listViolators(double least) {
  const Index wanted = std::clamp<Index>(basis_.size() / kRankPerListed, 1, kMostListed);
  const Index stretch = set_.size() / wanted + 1;
  firstExcess_ = 0;
  for (int g = 0; g < set_.groups(); ++g) {
    if (basis_.reference(g) < 0) continue;
    const double* residual = set_.residual.data();
    const double* rise = set_.rise.data();
    const double* fall = set_.fall.data();
    const double level = residual[basis_.reference(g)];
    const Index end = set_.group(g).start + set_.group(g).size;
    for (Index start = set_.group(g).start; start < end; start += stretch) {
      const Largest found = largest({start, std::min(stretch, end - start)}, [=](auto at) {
        return greater(at(residual) - level + at(rise), level - at(residual) - at(fall));
      });
      if (found.value > least) listed_.push_back(found.index);
      firstExcess_ = std::max(firstExcess_, found.value);
    }
  }
}

/// A residual with the changes that the set does not have yet.
double Pivoting::presentResidual(Index k) {
  if (settled()) return set_.residual[k];
  return set_.residual[k] - (ConstValues(set_.columns[k], set_.size()) * pending_).sum();
}

/// Moves the worst of the listed violators, and drops those that are no longer worth a pivot.
Pivoting::Result Pivoting::enterListed(double least) {
  std::array<double, 2> levels{};
  for (int g = 0; g < set_.groups(); ++g) {
    if (basis_.reference(g) >= 0) levels[g] = presentResidual(basis_.reference(g));
  }
  Largest worst;
  double violation = 0;
  keepWhere(listed_, [&](Index k) {
    const double above = presentResidual(k) - levels[set_.groupOf(k)];
    const double excess = excessOf(above, set_.rise[k], set_.fall[k]);
    if (!(excess > std::max(least, kListedShare * firstExcess_))) return false;
    if (excess > worst.value) {
      worst = {excess, k};
      violation = above;
    }
    return true;
  });
  if (worst.index < 0) return Result::Moved;
  if (basis_.holds(worst.index)) {
    levelled_ = !settled();  // Rounding has pulled the members apart.
    listed_.clear();
    return Result::Moved;
  }
  std::erase(listed_, worst.index);
  if (basis_.size() < 2 * kRankPerListed) listed_.clear();
  return enter(worst.index, violation);
}

/// Takes a free variable into the basis unless it depends on the members. Nearly dependent ones go last,
/// which keeps the factor well conditioned. Those left out move later, like any other violator.
void Pivoting::adopt(Index k) {
  basis_.propose(k);
  const double norm = set_.points().norms()[k] + set_.points().norms()[basis_.referenceOf(k)];
  if (basis_.curvature() > (waiting_.empty() ? kBarelyIndependent : kClearlyIndependent) * norm * norm) {
    basis_.admit(basis_.curvature());
    return;
  }
  basis_.withdraw();
  if (!waiting_.empty()) deferred_.push_back(k);
}

/// A Newton step that brings the members to their level, or as far as the first bound.
void Pivoting::level() {
  // Between blocked steps the members' residuals shrink in proportion, so the rest need no update yet.
  if (settled()) {
    basis_.proposeLevelling();
    unlevelled_ = 1;
  }
  basis_.response(direction_);
  completeDirection(-1, -unlevelled_);
  const Block block = firstBound(1);
  advance(block);
  unlevelled_ *= 1 - block.step;
  if (block.variable >= 0) {
    basis_.remove(block.variable);
  } else {
    levelled_ = true;
  }
}

/// Moves k until its violation is gone or it meets a bound. Members that meet a bound on the way leave.
Pivoting::Result Pivoting::enter(Index k, double violation) {
  const double sign = violation > 0 ? 1 : -1;
  double remaining = std::abs(violation);
  basis_.propose(k);
  while (basis_.proposing()) {
    basis_.response(direction_);
    completeDirection(k, sign);
    // A curvature lost in rounding counts as the most that it could be, so that the step cannot overshoot.
    const double noise = curvatureNoise();
    const double curvature = std::max(basis_.curvature(), noise);
    if (basis_.curvature() <= noise && firstBound(kInfinity).variable < 0) return Result::Unbounded;

    const Block block = firstBound(remaining / curvature);
    advance(block);
    remaining = std::max(0.0, remaining - block.step * basis_.curvature());
    if (block.variable < 0) {
      basis_.admit(curvature);
    } else if (block.variable == k) {
      basis_.withdraw();
    } else {
      basis_.remove(block.variable);
    }
  }
  return Result::Moved;
}

/// Given the members' part of the direction, adds the entering variable's and the references', and
/// multiplies them all by `factor`.
void Pivoting::completeDirection(Index entering, double factor) {
  moving_ = basis_.members();
  if (entering >= 0) {
    direction_[basis_.size()] = 1;
    moving_.push_back(entering);
  }
  const Index count = std::ssize(moving_);
  direction_.head(count) *= factor;
  std::array<double, 2> sums{direction_.head(count).sum(), 0};
  if (set_.groups() == 2) {
    for (Index i = 0; i < count; ++i) sums[1] += direction_[i] * set_.groupOf(moving_[i]);
    sums[0] = 0;
    for (Index i = 0; i < count; ++i) sums[0] += direction_[i] * (1 - set_.groupOf(moving_[i]));
  }
  for (int g = 0; g < set_.groups(); ++g) {
    if (basis_.reference(g) < 0) continue;
    direction_[std::ssize(moving_)] = -sums[g];
    moving_.push_back(basis_.reference(g));
  }
}

double Pivoting::curvatureNoise() const {
  double sum = 0;
  for (Index i = 0; i < std::ssize(moving_); ++i) {
    const double weighted = direction_[i] * set_.points().norms()[moving_[i]];
    sum += weighted * weighted;
  }
  return kCurvatureRounding * sum + kTiny;
}

Pivoting::Block Pivoting::firstBound(double step) const {
  const Index count = std::ssize(moving_);
  // Parts of the direction that are only rounding must not block it.
  const double negligible = std::isinf(step) ? kNegligibleInRay * direction_.head(count).abs().maxCoeff() : 0;
  Block block{step, -1};
  for (Index i = 0; i < count; ++i) {
    const Index k = moving_[i];
    // Few variables leave their box, so this test is predictable, where one of the direction's sign is not.
    const double reached = set_.beta[k] + block.step * direction_[i];
    if (reached >= set_.lower[k] && reached <= set_.upper[k]) continue;
    const double speed = std::abs(direction_[i]);
    const double room = set_.room(k, direction_[i]);
    if (speed > negligible && room < block.step * speed) block = {room / speed, k};
  }
  return block;
}

[[gnu::flatten]] void Pivoting::advance(const Block& block) {
  for (Index i = 0; i < std::ssize(moving_); ++i) {
    const Index k = moving_[i];
    const double before = set_.beta[k];
    set_.move(k, k == block.variable ? direction_[i] * kInfinity : block.step * direction_[i]);
    if (set_.beta[k] == before) continue;
    if (pending_[k] == 0) moved_.push_back(k);
    pending_[k] += set_.beta[k] - before;
  }
}

Array Pivoting::ray() const {
  Array ray = Array::Zero(set_.size());
  for (Index i = 0; i < std::ssize(moving_); ++i) {
    if (std::isinf(set_.room(moving_[i], direction_[i]))) ray[moving_[i]] = direction_[i];
  }
  return ray;
}

}  // namespace svm
