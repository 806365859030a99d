#pragma once

#include <algorithm>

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

/// The class that wins most pairs, given `f(machine)`. A tie goes to the largest sum of decision values,
/// and then to the earlier class.
template <class DecisionValue>
Index vote(Index classes, const DecisionValue& f) {
  // Nearly always one class beats all others, and a knockout finds it.
  Index champion = 0;
  for (Index other = 1; other < classes; ++other) {
    if (f(machineOf(classes, champion, other)) > 0) champion = other;
  }
  bool unbeaten = true;
  for (Index other = 0; other < champion; ++other)
    unbeaten = unbeaten && f(machineOf(classes, other, champion)) > 0;
  if (unbeaten) return champion;

  std::pair<Index, double> best{-1, 0};
  for (Index candidate = 0; candidate < classes; ++candidate) {
    std::pair<Index, double> score{0, 0};
    for (Index other = 0; other < classes; ++other) {
      if (other == candidate) continue;
      const double value = f(machineOf(classes, candidate, other));
      score.first += (value > 0) == (candidate > other) ? 1 : 0;
      score.second += candidate > other ? value : -value;
    }
    if (score > best) {
      best = score;
      champion = candidate;
    }
  }
  return champion;
}

}  // namespace svm
