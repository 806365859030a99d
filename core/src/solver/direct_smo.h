#pragma once

#include "kernel/points.h"
#include "solver/problem.h"

namespace svm {

/// A β within the box, and Σβ·K at each point.
struct DirectAnswer {
  Array beta;
  Array sums;
  double error;  ///< Times a point's norm, this bounds the error of its sum.
};

/// Whether a classifier's problem is small enough for `solveDirectly`.
bool suitsDirectSmo(const Points& points, const Problem& problem);

/// SMO on the whole kernel matrix, with no sweeps, working set or cache. Setting those up takes longer than
/// solving a machine of a few rows, and 256 classes have 32,640 machines. It gives up after a fixed number of
/// steps. `set` is the problem's start.
DirectAnswer solveDirectly(const Points& points, const Problem& problem, Variables set, double tolerance);

}  // namespace svm
