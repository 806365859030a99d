#pragma once

#include <array>

#include "solver/problem.h"
#include "solver/solver.h"
#include "svm/model.h"

namespace svm {

/// One machine's share of the data. A pair's earlier class comes first.
struct Task {
  Indexes rows;
  Index earlier = 0;                    ///< Classification: how many rows the earlier class has.
  std::array<double, 2> weights{1, 1};  ///< Classification: what multiplies each class's cost.
  Array targets;                        ///< Regression: the scaled y, less `offset`.
  double offset = 0;
};

/// Builds the problem, with a feasible start.
Problem formulate(const Parameters& parameters, const Task& task);

struct Answer {
  Machine machine;  ///< Its `vectors` are rows of the data.
  double tube;      ///< Regression: in the scaled y's units.
};

/// Reads f off a solution that is optimal or stopped.
Answer readAnswer(const Parameters& parameters, const Task& task, const Solution& solution);

}  // namespace svm
