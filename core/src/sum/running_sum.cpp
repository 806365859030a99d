#include "sum/running_sum.h"

#include <cmath>
#include <vector>

#include "lanes.h"

namespace svm {

RunningSum::RunningSum(const Points& points, double bytes)
    : columns_(points, bytes),
      weights_(Array::Zero(points.size())),
      sums_(weights_),
      column_(points.size()) {}

bool RunningSum::follow(const Array& weights, const Indexes& restless, Budget& budget) {
  const Points& points = columns_.points();
  const Index n = points.size();
  std::vector<bool> kept(n);
  for (const Index point : restless) kept[point] = true;
  // The sums are at most this times their points' norms, and each addition rounds them.
  double mass = (weights_.abs() * points.norms()).sum();
  for (const Index point : indexesWhere(n, [&](Index i) { return weights[i] != weights_[i]; })) {
    if (!budget.left()) return false;
    const bool cached = columns_.has(point) || (kept[point] && !columns_.full());
    if (!cached) points.column(point, column_.data());
    const double change = weights[point] - weights_[point];
    forEach({0, n}, [change, sums = sums_.data(), column = cached ? columns_[point] : column_.data()](
                        auto at) { at.store(sums, at(sums) + change * at(column)); });
    if (cached && !kept[point]) columns_.drop(point);
    weights_[point] = weights[point];

    const double term = std::abs(change) * points.norms()[point];
    mass += term;
    rounding_ += kRoundoff * (mass + 2 * term) + points.rounding() * term;
    budget.spend(columns_.takeWork() + static_cast<double>(n) * (0.3 + (cached ? 0 : points.cost())));
  }
  return true;
}

}  // namespace svm
