#include "solver/repeats.h"

#include <algorithm>
#include <cmath>

namespace svm {

double mergeRepeats(const Points& points, const Array& target, Variables& variables, Indexes free) {
  points.sortByPlace(free);
  double rounded = 0;
  for (auto taker = free.begin(); taker != free.end(); ++taker) {
    const Index v = *taker;
    for (auto giver = taker + 1; giver != free.end() && variables.isFree(v) && points.samePlace(v, *giver);
         ++giver) {
      const Index w = *giver;
      if (target[w] != target[v] || variables.upper[w] != variables.upper[v]) continue;
      const double sign = variables.upper[v] > 0 ? 1 : -1;
      const double amount = sign * std::min(std::abs(variables.beta[w]), variables.room(v, sign));
      variables.move(v, amount);
      variables.move(w, -amount);
      rounded += 2 * kRoundoff * std::abs(variables.beta[v]) * points.norms()[pointOf(v, points.size())];
    }
  }
  return rounded;
}

}  // namespace svm
