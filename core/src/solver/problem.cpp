#include "solver/problem.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/thresholds.h"
#include "svm/options.h"

namespace svm {
namespace {

/// Moves variables until the group has the sum that the problem needs. Free ones go first, then the other
/// support vectors, which disturbs the fewest.
void restoreSum(const Problem& problem, Group group, Array& beta) {
  CompensatedSum sum;
  for (Index v = group.start; v < group.start + group.size; ++v) sum.add(problem.start[v] - beta[v]);
  double missing = sum.value();
  const double largestBeta = part(beta, group).abs().maxCoeff();
  for (int pass = 0; pass < 3; ++pass) {
    Scatter order(group.size);
    for (Index k = 0; k < group.size && std::abs(missing) > kUnseenInTerm * largestBeta; ++k) {
      const Index v = group.start + order.next();
      const bool free = beta[v] > problem.lower[v] && beta[v] < problem.upper[v];
      if ((pass == 0 && !free) || (pass == 1 && beta[v] == 0)) continue;
      const double moved = std::clamp(beta[v] + missing, problem.lower[v], problem.upper[v]);
      missing -= moved - beta[v];
      beta[v] = moved;
    }
  }
  forEach(group, [beta = beta.data(), lower = problem.lower.data(), upper = problem.upper.data(),
                  crumb = kCrumb * largestBeta](auto at) {
    const Lanes<double> above = at(beta) - at(lower);
    const Lanes<double> below = at(upper) - at(beta);
    at.store(beta, lesser(above, below) > crumb ? at(beta) : below < above ? at(upper) : at(lower));
  });
}

}  // namespace

Indexes Variables::free() const {
  return indexesWhere(size(),
                      [rise = rise.data(), fall = fall.data()](Index v) { return rise[v] == fall[v]; });
}

void Variables::markBounds() {
  rise.resize(size());
  fall.resize(size());
  forEach({0, size()}, [beta = beta.data(), lower = lower.data(), upper = upper.data(), rise = rise.data(),
                        fall = fall.data(), hidden = splat(kInfinity)](auto at) {
    at.store(rise, at(beta) < at(upper) ? Lanes<double>{} : -hidden);
    at.store(fall, at(beta) > at(lower) ? Lanes<double>{} : hidden);
  });
}

void Problem::startNear(Array beta) {
  restoreSum(*this, {0, split}, beta);
  if (split < beta.size()) restoreSum(*this, {split, beta.size() - split}, beta);
  start = std::move(beta);
}

}  // namespace svm
