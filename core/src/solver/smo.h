#pragma once

#include <optional>

#include "budget.h"
#include "solver/pair.h"
#include "solver/working_set.h"

namespace svm {

/// SMO in float64, on the set's own residuals.
class Smo {
 public:
  explicit Smo(WorkingSet& set);

  std::optional<Pair> step(double gap, Budget& budget);
  [[nodiscard]] Index steps() const { return steps_; }

 private:
  WorkingSet& set_;
  Array diagonal_;
  SmoState<double> state_;
  Index steps_ = 0;
};

}  // namespace svm
