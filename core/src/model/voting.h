#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>

#include "svm/options.h"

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

/// How many of its pairs a class loses.
template <class DecisionValue>
Index lossesOf(Index classes, Index chosen, DecisionValue& f) {
  Index losses = 0;
  for (Index other = 0; other < classes; ++other)
    losses +=
        static_cast<Index>(other != chosen && (f(machineOf(classes, chosen, other)) > 0) != (chosen > other));
  return losses;
}

/// The class that wins most pairs, given `f(machine)`. A tie goes to the largest sum of decision values, and
/// then to the earlier class. `favourite` is a class that is likely to win, or −1.
template <class DecisionValue>
Index vote(Index classes, DecisionValue&& f, Index favourite = -1) {
  if (classes == 2) return static_cast<Index>(f(0) > 0);
  const auto beats = [&](Index a, Index b) { return (f(machineOf(classes, a, b)) > 0) == (a > b); };
  // Nearly always one class beats all others. A knockout finds it, and has it beat the later classes. It is
  // the favourite, or else one of the few that beat the favourite.
  Index champion = std::max<Index>(favourite, 0);
  for (Index other = favourite < 0 ? 1 : 0; other < classes; ++other) {
    const bool enters = favourite < 0 || (other != favourite && beats(other, favourite));
    if (enters && beats(other, champion)) champion = other;
  }
  if (champion == favourite) return champion;
  Index fewest = 0;
  for (Index other = 0; other < (favourite < 0 ? champion : classes); ++other)
    fewest += static_cast<Index>(other != champion && beats(other, champion));
  if (fewest == 0) return champion;

  // A class is out once it has lost more pairs than the champion. Those that beat one play the next first.
  std::array<std::int16_t, kMaxClasses> rivals;
  std::iota(rivals.begin(), rivals.begin() + classes, 0);
  const auto countLosses = [&](Index candidate) {
    Index losses = 0;
    for (Index k = 0; k < classes && losses <= fewest; ++k) {
      if (rivals[k] != candidate && beats(rivals[k], candidate)) std::swap(rivals[k], rivals[losses++]);
    }
    return losses;
  };
  std::array<std::int16_t, kMaxClasses> tied;
  std::size_t ties = 0;
  for (Index candidate = 0; candidate < classes; ++candidate) {
    const Index losses = countLosses(candidate);
    if (losses < fewest) ties = 0;
    if (losses <= fewest) tied[ties++] = static_cast<std::int16_t>(candidate);
    fewest = std::min(fewest, losses);
  }
  if (ties == 1) return tied[0];

  if constexpr (requires { f.noteTie(); }) f.noteTie();
  return std::ranges::max(std::span(tied).first(ties), {},
                          [&](Index candidate) { return sumFor(classes, candidate, f); });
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
