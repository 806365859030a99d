#include "solver/smo.h"

#include "solver/work.h"

namespace svm {

Smo::Smo(WorkingSet& set)
    : set_(set),
      diagonal_(set.points().diagonal()),
      state_{set.residual.data(), set.rise.data(), set.fall.data(), diagonal_.data()} {}

std::optional<Pair> Smo::step(double gap, Budget& budget) {
  const auto pair = movePair(set_, set_.columns, state_, gap);
  ++steps_;
  budget.spend(work::smoStep(set_.size()));
  if (pair) {
    for (const Index k : *pair) set_.record(k, state_.step);
  }
  return pair;
}

}  // namespace svm
