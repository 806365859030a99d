#pragma once

#include "kernel/points.h"
#include "solver/problem.h"

namespace svm {

/// Repeated rows can share their α in any way. This gives that of the `free` variables to as few of them as
/// can hold it, which changes no residual. Returns a bound on Σ|Δβ|·norm from the rounding of those moves.
double mergeRepeats(const Points& points, const Array& target, Variables& variables, Indexes free);

}  // namespace svm
