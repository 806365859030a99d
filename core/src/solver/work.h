#pragma once

#include "svm/matrix.h"

// What the solver's operations cost, in nanoseconds fitted to WebAssembly on one machine. They slice the
// work, and choose between SMO and pivoting. `size` is the number of variables in a round.

namespace svm::work {

inline double count(Index size) { return static_cast<double>(size); }

inline double smoStep(Index size) { return 60 + 1.2 * count(size); }
inline double roughSmoStep(Index size) { return 60 + 0.6 * count(size); }
inline double patch(Index size, Index steps, Index moved) {
  return 3000 + 100 * count(steps) + count(size) * (3 + 0.12 * count(moved));
}

/// Setting up, solving and judging a small machine whose kernel values cost `value` each.
inline double directSolve(Index size, double value) {
  return count(size) * (300 + count(size) * (10 + value));
}

/// Solving with, or updating, a factor.
inline double factor(Index rank) { return 100 + 0.3 * count(rank) * count(rank); }
inline double findViolator(Index size) { return 100 + 0.6 * count(size); }
/// Subtracting cached columns from the residuals.
inline double propagate(Index size, Index columns) { return 0.2 * count(size) * count(columns); }
/// Finishing a round by pivoting, which takes a few pivots and one more for every four free variables.
inline double pivoting(Index size, Index free) {
  const double pivot = 200 + 0.6 * count(size) + count(free) * (20 + 0.2 * count(size) + 0.4 * count(free));
  return pivot * (8 + 0.25 * count(free));
}

/// Looking at variables in a sweep, and refreshing one whose sum costs `sum`.
inline double visit(Index variables) { return 5 * count(variables); }
inline double refresh(double sum) { return 10 + sum; }
inline double prepareSum(Index points, Index sources) { return count(points) + 50 * count(sources); }
/// Setting up, or taking over, a better start.
inline double start(Index variables) { return 20 * count(variables); }
/// The passes over all the variables between a sweep and a round.
inline double decide(Index variables) { return 200 + 3 * count(variables); }

/// One Newton step of smoothing, with `sample` rows in its Hessian, and one move towards a vertex.
inline double newtonStep(Index rows, Index unknowns, Index sample) {
  return 500 + count(rows) * (4 + 0.5 * count(unknowns)) +
         count(unknowns) * count(unknowns) * count(sample) / 8;
}
inline double vertexMove(Index unknowns) { return 50 + count(unknowns) * count(unknowns); }

}  // namespace svm::work
