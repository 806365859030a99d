#pragma once

#include <array>

#include "solver/problem.h"
#include "solver/solver.h"
#include "svm/model.h"
#include "verify/conditions.h"

namespace svm {

/// One machine's share of the data. A pair's earlier class comes first.
struct Task {
  Indexes rows;
  Index earlier = 0;                    ///< Classification: how many rows the earlier class has.
  std::array<double, 2> weights{1, 1};  ///< Classification: what multiplies each class's cost.
  Array rowWeights;                     ///< What multiplies each row's cost on top, or empty.
  Array targets;                        ///< Regression: the scaled y.
  double offset = 0;                    ///< Their mean, which the solver's residuals then need not carry.
  bool tubeClosed = false;              ///< ν-regression: whether to hold ε at 0, and leave Σ|β| free.
};

/// Builds the problem, with a feasible start.
Problem formulate(const Parameters& parameters, const Task& task);

/// Where a ν-regression's f needs less Σ|β| than ν allows, ε is 0 and the surplus goes onto both variables of
/// some points, with opposite signs. Their sum then loses digits. Closing the tube gives the same f without
/// that. This says whether the loss would be so great that the closed tube should be tried first.
bool closesTubeFirst(const Parameters& parameters, const Points& points);

/// Whether a ν-regression should be solved again, with its tube closed if it was open, or the reverse.
bool needsOtherTube(const Parameters& parameters, const Task& task, const Solution& solution);

/// What verify/ is to ask of the machine.
Conditions conditionsOf(const Parameters& parameters, const Task& task);

struct Answer {
  Machine machine;
  double tube;  ///< Regression: in the scaled y's units.
  /// One class: as in Model.
  double threshold = 0;
  bool degenerate = false;
};

/// Reads f off a solution. The machine's `vectors` are places in the task, in the order of their rows.
Answer readAnswer(const Parameters& parameters, const Task& task, const Solution& solution);

/// The answer as a model keeps it: `vectors` are rows of the data, and only a definite kernel has a margin.
Answer inRows(const Task& task, const Points& points, Answer answer);

/// Fills in a one-class answer's `threshold` and `degenerate`.
void setInlierRule(const Parameters& parameters, const Points& points, Answer& answer);

}  // namespace svm
