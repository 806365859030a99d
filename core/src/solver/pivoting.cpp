#include "solver/pivoting.h"

#include <algorithm>
#include <cmath>

#include "lanes.h"

namespace svm {

Pivoting::Pivoting(WorkingSet& set)
    : set_(set),
      basis_(set),
      direction_(set.size() + 3),
      pending_(Array::Zero(set.size())),
      changes_(set.size()) {
  for (Index k = 0; k < set.size(); ++k) {
    if (!set.isFree(k)) continue;
    // The reference's norm enters every difference, so the least one loses the fewest digits.
    const Index reference = basis_.referenceOf(k);
    if (reference >= 0 && set.points().norms()[reference] <= set.points().norms()[k]) {
      waiting_.push_back(k);
    } else {
      if (reference >= 0) waiting_.push_back(reference);
      basis_.setReference(k);
    }
  }
  for (int g = 0; g < set.groups(); ++g) {
    if (basis_.reference(g) >= 0 || set.group(g).size == 0) continue;
    const Index riser =
        largest(set.group(g), [&](auto at) { return at(set.residual.data()) + at(set.rise.data()); }).index;
    basis_.setReference(riser >= 0 ? riser : set.group(g).start);
  }
}

Pivoting::Result Pivoting::step(double gap, Budget& budget) {
  const auto rank = static_cast<double>(basis_.size());
  budget.spend(100 + 0.3 * rank * rank);
  if (!waiting_.empty() || !deferred_.empty()) {
    Indexes& queue = waiting_.empty() ? deferred_ : waiting_;
    const Index k = queue.back();
    adopt(k);
    queue.pop_back();
    return Result::Moved;
  }
  if (!levelled_) {
    level();
    return Result::Moved;
  }

  budget.spend((0.6 + 0.2 * rank) * static_cast<double>(set_.size()));
  Largest worst;
  for (int g = 0; g < set_.groups(); ++g) {
    if (basis_.reference(g) < 0) continue;
    const double* residual = set_.residual.data();
    const double* rise = set_.rise.data();
    const double* fall = set_.fall.data();
    const double level = residual[basis_.reference(g)];
    const Largest found = largest(set_.group(g), [=](auto at) {
      return greater(at(residual) - level + at(rise), level - at(residual) - at(fall));
    });
    if (found.value > worst.value) worst = found;
  }
  if (!(worst.value > gap / 2)) return Result::Converged;
  if (std::ranges::find(basis_.members(), worst.index) != basis_.members().end()) {
    levelled_ = false;  // Rounding has pulled the members apart.
    return Result::Moved;
  }
  return enter(worst.index, set_.residual[worst.index] - set_.residual[basis_.referenceOf(worst.index)]);
}

/// Takes a free variable into the basis unless it depends on the members. Nearly dependent ones go last,
/// which keeps the factor well conditioned. Those left out move later, like any other violator.
void Pivoting::adopt(Index k) {
  basis_.propose(k);
  const double norm = set_.points().norms()[k] + set_.points().norms()[basis_.referenceOf(k)];
  if (basis_.curvature() > (waiting_.empty() ? 1e-11 : 1e-5) * norm * norm) {
    basis_.admit(basis_.curvature());
    return;
  }
  basis_.withdraw();
  if (!waiting_.empty()) deferred_.push_back(k);
}

/// A Newton step that brings the members to their level, or as far as the first bound.
void Pivoting::level() {
  const Indexes& members = basis_.members();
  // Between blocked steps the members' residuals shrink in proportion, so the rest need no update yet.
  if (moved_.empty()) changes_ = set_.residual;
  for (Index i = 0; i < basis_.size(); ++i) {
    direction_[i] = changes_[members[i]] - changes_[basis_.referenceOf(members[i])];
  }
  basis_.solve({direction_.data(), basis_.size()});
  completeDirection(-1, 1);
  const Block block = firstBound(1);
  advance(block);
  for (const Index k : moving_) changes_[k] *= 1 - block.step;
  if (block.variable >= 0) {
    basis_.remove(block.variable);
  } else {
    flush();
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
  flush();
  return Result::Moved;
}

/// Given the members' part of the direction, adds the entering variable's and the references'.
void Pivoting::completeDirection(Index entering, double sign) {
  moving_ = basis_.members();
  if (entering >= 0) {
    direction_[basis_.size()] = 1;
    moving_.push_back(entering);
  }
  const Index count = std::ssize(moving_);
  direction_.head(count) *= sign;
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
  return 16 * kRoundoff * sum + 1e-300;
}

Pivoting::Block Pivoting::firstBound(double step) const {
  const Index count = std::ssize(moving_);
  // Parts of the direction that are only rounding must not block it.
  const double negligible = std::isinf(step) ? 1e-9 * direction_.head(count).abs().maxCoeff() : 0;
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

void Pivoting::flush() {
  for (Index i = 0; i < std::ssize(moved_); ++i) direction_[i] = std::exchange(pending_[moved_[i]], 0);
  set_.propagate(moved_, direction_);
  moved_.clear();
}

Array Pivoting::ray() const {
  Array ray = Array::Zero(set_.size());
  for (Index i = 0; i < std::ssize(moving_); ++i) {
    if (std::isinf(set_.room(moving_[i], direction_[i]))) ray[moving_[i]] = direction_[i];
  }
  return ray;
}

}  // namespace svm
