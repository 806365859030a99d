#include "solver/smo.h"

#include <algorithm>
#include <cmath>

namespace svm {
namespace {

template <class Scalar, class Columns>
std::optional<Pair> movePair(WorkingSet& set, Columns& columns, SmoState<Scalar>& state, double gap) {
  Scalar* residual = state.residual;
  const Scalar* rise = state.rise;
  const Scalar* fall = state.fall;
  const Scalar* diagonal = state.diagonal;
  for (int g = 0; g < set.groups() && state.fresh; ++g) {
    state.risers[g] = largest<Scalar>(set.group(g), [=](auto at) { return at(residual) + at(rise); });
  }
  state.fresh = false;

  int group = state.nearEnd || set.groups() == 2 ? -1 : 0;
  for (int g = 0, groups = group < 0 ? set.groups() : 0; g < groups; ++g) {
    const auto top = static_cast<Scalar>(state.risers[g].value);
    const double width =
        largest<Scalar>(set.group(g), [=](auto at) { return top - (at(residual) + at(fall)); }).value;
    if (width > gap && (group < 0 || width > state.step)) {
      group = g;
      state.step = width;
    }
  }
  if (group < 0 || state.risers[group].index < 0) return std::nullopt;

  // Moving the pair (i, j) by t lowers the objective by t·difference − ½t²·curvature.
  const Index i = state.risers[group].index;
  const Scalar top = residual[i];
  const Scalar* first = columns[i];
  const Scalar own = first[i];
  const Scalar flat = 16 * std::numeric_limits<Scalar>::epsilon() * std::abs(own) +
                      std::sqrt(std::numeric_limits<Scalar>::min());
  const auto [gain, j] = largest<Scalar>(set.group(group), [=](auto at) {
    const Lanes<Scalar> difference = greater(top - (at(residual) + at(fall)), Lanes<Scalar>{});
    const Lanes<Scalar> curvature = greater(own + at(diagonal) - (at(first) + at(first)), splat(flat));
    return difference * difference * roughReciprocal<Scalar>(curvature);
  });
  if (!(gain > 0)) return std::nullopt;

  const Scalar* second = columns[j];
  const double difference = top - residual[j];
  const double curvature = std::max(own + second[j] - 2 * first[j], flat);
  state.step = std::min({difference / curvature, set.room(i, 1), set.room(j, -1)});
  state.nearEnd = difference <= gap;
  set.move(i, state.step);
  set.move(j, -state.step);
  for (const Index k : {i, j}) {
    state.rise[k] = static_cast<Scalar>(set.rise[k]);
    state.fall[k] = static_cast<Scalar>(set.fall[k]);
  }
  const auto step = static_cast<Scalar>(state.step);
  for (int g = 0; g < set.groups(); ++g) {
    state.risers[g] = largest<Scalar>(set.group(g), [=](auto at) {
      const Lanes<Scalar> updated = at(residual) - step * (at(first) - at(second));
      at.store(residual, updated);
      return updated + at(rise);
    });
  }
  return Pair{i, j};
}

}  // namespace

Smo::Smo(WorkingSet& set)
    : set_(set),
      diagonal_(set.points().diagonal()),
      state_{set.residual.data(), set.rise.data(), set.fall.data(), diagonal_.data()} {}

std::optional<Pair> Smo::step(double gap, Budget& budget) {
  const auto pair = movePair(set_, set_.columns, state_, gap);
  budget.spend(60 + 1.2 * static_cast<double>(set_.size()));
  if (pair) {
    for (const Index k : *pair) set_.record(k, state_.step);
  }
  return pair;
}

RoughSmo::RoughSmo(WorkingSet& set, double bytes)
    : set_(set),
      columns_(RoughPoints(set.points()), bytes),
      startBeta_(set.beta),
      arrays_(set.size(), 4),
      state_{&arrays_(0, 0), &arrays_(0, 1), &arrays_(0, 2), &arrays_(0, 3)} {
  for (int g = 0; g < set.groups(); ++g) {
    if (set.group(g).size > 0) levels_[g] = part(set.residual, set.group(g)).mean();
  }
  for (Index k = 0; k < set.size(); ++k) {
    arrays_(k, 0) = static_cast<float>(set.residual[k] - levels_[set.groupOf(k)]);
    arrays_(k, 1) = static_cast<float>(set.rise[k]);
    arrays_(k, 2) = static_cast<float>(set.fall[k]);
    arrays_(k, 3) = 1;
  }
}

std::optional<Pair> RoughSmo::step(double gap, Budget& budget) {
  const auto pair = movePair(set_, columns_, state_, gap);
  budget.spend(60 + 0.6 * static_cast<double>(set_.size()) + columns_.takeWork());
  if (pair) path_ += 2 * state_.step;
  if (++recentSteps_ == 64) boundRecentError();
  return pair;
}

/// Each step rounds each residual once, and since the last call none was further from here than the path.
void RoughSmo::boundRecentError() {
  const double size = largest<float>({0, set_.size()}, [residual = state_.residual](auto at) {
                        return greater(at(residual), -at(residual));
                      }).value;
  error_ += kRoughRoundoff * static_cast<double>(recentSteps_ + 1) * (size + path_ - boundedPath_);
  boundedPath_ = path_;
  recentSteps_ = 0;
}

void RoughSmo::commit() {
  boundRecentError();
  for (Index k = 0; k < set_.size(); ++k) set_.residual[k] = levels_[set_.groupOf(k)] + state_.residual[k];
  set_.recordError(error_ +
                   path_ * (2 * columns_.points().rounding(set_.points().reach()) + 3 * kRoughRoundoff));
}

void RoughSmo::commitExactly() {
  const Array changes = set_.beta - startBeta_;
  const Indexes moved = nonZero(changes);
  columns_.clear();
  set_.propagate(moved, gather(changes, moved));
}

}  // namespace svm
