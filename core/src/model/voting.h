#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "svm/matrix.h"

namespace svm {

/// Calls `visit(machine, earlier, later)` for each pair of classes, in the machines' order.
template <class Visit>
void forEachPair(Index classes, const Visit& visit) {
  for (Index earlier = 0, machine = 0; earlier < classes; ++earlier) {
    for (Index later = earlier + 1; later < classes; ++later) visit(machine++, earlier, later);
  }
}

inline Index machineOf(Index classes, Index a, Index b) {
  const auto [earlier, later] = std::minmax(a, b);
  return earlier * (2 * classes - earlier - 1) / 2 + later - earlier - 1;
}

/// The sum of the decision values of a class's machines, each in its favour.
template <class DecisionValue>
double sumFor(Index classes, Index chosen, DecisionValue& f) {
  double sum = 0;
  for (Index other = 0; other < classes; ++other) {
    if (other != chosen) sum += (chosen > other ? 1 : -1) * f(machineOf(classes, chosen, other));
  }
  return sum;
}

/// The class that wins most pairs, given `f(machine)`. A tie goes to the largest sum of decision values, and
/// then to the earlier class. `favourite` is a class that is likely to win, or −1.
template <class DecisionValue>
Index vote(Index classes, DecisionValue&& f, Index favourite = -1) {
  if (classes == 2) return static_cast<Index>(f(0) > 0);
  const auto beats = [&](Index a, Index b) { return (f(machineOf(classes, a, b)) > 0) == (a > b); };
  // Nearly always one class beats all others. A knockout finds it, and has it beat the later classes.
  Index champion = std::max<Index>(favourite, 0);
  for (Index other = 1; other < classes && favourite < 0; ++other) {
    if (beats(other, champion)) champion = other;
  }
  Index fewest = 0;
  for (Index other = 0; other < (favourite < 0 ? champion : classes); ++other)
    fewest += static_cast<Index>(other != champion && beats(other, champion));
  if (fewest == 0) return champion;

  // A class is out once it has lost more pairs than the champion. Those that beat one play the next first.
  Indexes rivals(classes);
  std::iota(rivals.begin(), rivals.end(), 0);
  const auto lossesOf = [&](Index candidate) {
    Index losses = 0;
    for (Index k = 0; k < classes && losses <= fewest; ++k) {
      if (rivals[k] != candidate && beats(rivals[k], candidate)) std::swap(rivals[k], rivals[losses++]);
    }
    return losses;
  };
  Indexes tied;
  for (Index candidate = 0; candidate < classes; ++candidate) {
    const Index losses = lossesOf(candidate);
    if (losses < fewest) tied.clear();
    if (losses <= fewest) tied.push_back(candidate);
    fewest = std::min(fewest, losses);
  }
  if (tied.size() == 1) return tied[0];

  if constexpr (requires { f.noteTie(); }) f.noteTie();
  return std::ranges::max(tied, {}, [&](Index candidate) { return sumFor(classes, candidate, f); });
}

/// The least |f| among a class's machines.
template <class DecisionValue>
double leadOf(Index classes, Index chosen, DecisionValue&& f) {
  double lead = std::numeric_limits<float>::max();
  for (Index other = 0; other < classes; ++other) {
    if (other != chosen) lead = std::min<double>(lead, std::abs(f(machineOf(classes, chosen, other))));
  }
  return lead;
}

}  // namespace svm
