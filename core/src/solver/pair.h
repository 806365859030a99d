#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "solver/problem.h"

namespace svm {

using Pair = std::array<Index, 2>;

/// What a step of SMO reads and writes besides β, in one precision.
template <class Scalar>
struct SmoState {
  Scalar* residual;
  Scalar* rise;
  Scalar* fall;
  const Scalar* diagonal;
  /// Steps are this many times the best one. Where SMO zigzags, going too far saves steps.
  double stretch = 1;
  std::array<Largest, 2> risers{};  ///< The greatest residual that can rise, in each group.
  bool fresh = true;                ///< `risers` is still to be found.
  bool nearEnd = true;              ///< The last pair was within the gap, so test for the end.
  double step = 0;
};

/// One step of sequential minimal optimisation. It moves the pair that promises most, by the second-order
/// rule of Fan, Chen and Lin (JMLR 6, 2005). It returns nothing once residuals are in order within `gap`.
template <class Scalar, class Columns>
std::optional<Pair> movePair(Variables& set, Columns& columns, SmoState<Scalar>& state, double gap) {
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
  // A curvature within rounding of 0, or below it, counts as this, so that the step runs to a bound.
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
  state.step = std::min({state.stretch * difference / curvature, set.room(i, 1), set.room(j, -1)});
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

}  // namespace svm
