#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "solver/problem.h"
#include "svm/options.h"

namespace svm {

/// Up to `count` variables whose columns are missing, and which a method will probably move next: the free
/// ones, and then those that are furthest on the wrong side of their group's level. `residual` may be a
/// method's own.
template <class Scalar, class Columns>
Indexes likelyToMove(const Variables& set, const Scalar* residual, const Columns& columns, Index count) {
  std::vector<std::pair<double, Index>> candidates;
  for (int g = 0; g < set.groups(); ++g) {
    const auto [start, size] = set.group(g);
    double top = -kInfinity;
    double bottom = kInfinity;
    for (Index v = start; v < start + size; ++v) {
      top = std::max(top, residual[v] + set.rise[v]);
      bottom = std::min(bottom, residual[v] + set.fall[v]);
    }
    const double level = (top + bottom) / 2;
    for (Index v = start; v < start + size; ++v) {
      const double excess = std::max(residual[v] + set.rise[v] - level, level - residual[v] - set.fall[v]);
      if (excess >= 0 && !columns.has(v)) candidates.emplace_back(set.isFree(v) ? -kInfinity : -excess, v);
    }
  }
  Indexes chosen(std::min(count, std::ssize(candidates)));
  std::ranges::partial_sort(candidates, candidates.begin() + std::ssize(chosen));
  for (std::size_t k = 0; k < chosen.size(); ++k) chosen[k] = candidates[k].second;
  return chosen;
}

}  // namespace svm
