#include "solver/patience.h"

#include <algorithm>
#include <cmath>

namespace svm {

void Patience::noteDigits(const WorkingSet& set, double goal) {
  const Array& norms = set.points().norms();
  const Array digits = kRoundoff * set.beta.abs() * norms;
  // A change in β's last digit surely moves f this much at β's own point. At others, this is only a bound.
  if (digits.maxCoeff() * norms.maxCoeff() > goal)
    doubts_ += (digits * norms).maxCoeff() > goal ? kSureDoubt : 1;
}

bool Patience::repeats(double worst, double objective) {
  const bool seen = std::ranges::any_of(recent_, [&](const State& state) {
    return std::abs(state.worst - worst) <= kSameWorst * worst &&
           std::abs(state.objective - objective) <= kSameObjective * std::abs(objective);
  });
  recent_[states_++ % recent_.size()] = {worst, objective};
  doubts_ += seen ? kSureDoubt : 0;
  return seen;
}

}  // namespace svm
