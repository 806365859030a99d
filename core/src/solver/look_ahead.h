#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "solver/problem.h"
#include "svm/options.h"

namespace svm {

/// `wanted`, and others whose columns are missing and which a method will probably move next, up to `count`
/// in all. They are the free variables, and then those that are furthest on the wrong side of the level. All
/// have the sign of `wanted`, so that they are of one class and lack the same values. `residual` may be a
/// method's own.
template <class Scalar, class Columns>
Indexes likelyToMove(const Variables& set, const Scalar* residual, const Columns& columns, Index wanted,
                     Index count) {
  const auto [start, size] = set.group(set.groupOf(wanted));
  double top = -kInfinity;
  double bottom = kInfinity;
  for (Index v = start; v < start + size; ++v) {
    top = std::max(top, residual[v] + set.rise[v]);
    bottom = std::min(bottom, residual[v] + set.fall[v]);
  }
  const double level = (top + bottom) / 2;
  // The best so far, in order, each with its excess negated.
  std::vector<std::pair<double, Index>> best(count, {kInfinity, -1});
  best[0] = {-kInfinity, wanted};
  for (Index v = start; v < start + size; ++v) {
    const double excess = std::max(residual[v] + set.rise[v] - level, level - residual[v] - set.fall[v]);
    const double rank = set.isFree(v) ? -kInfinity : -excess;
    if (!(rank < best.back().first) || v == wanted || columns.has(v) ||
        (set.upper[v] > 0) != (set.upper[wanted] > 0))
      continue;
    auto place = best.end() - 1;
    for (; rank < (place - 1)->first; --place) *place = *(place - 1);
    *place = {rank, v};
  }
  // Half a batch costs no more than one column, so it is filled up even with variables that do not violate.
  if (best[count / 2].first > 0) best.resize(count / 2);
  Indexes chosen;
  for (const auto& [rank, v] : best) {
    if (v >= 0) chosen.push_back(v);
  }
  return chosen;
}

}  // namespace svm
