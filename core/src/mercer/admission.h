#pragma once

#include "kernel/points.h"
#include "svm/error.h"

namespace svm {

/// What training asks of a kernel that declares nothing: it must be finite and symmetric, and for a hard
/// margin positive semidefinite. On many points these are tried on a sample. The rows that an error names are
/// indexes into `points`.
void admitKernel(const Points& points, const Parameters& parameters);

/// The refusal of a hard margin, for a witness's rows and its cᵀKc.
Error noHardMargin(Indexes rows, double sum);

/// Whether the kernel is known to be positive semidefinite on these points, so that w, a margin and a primal
/// problem exist. Where it declares nothing, this tests its whole matrix, of at most kMaxMercerRows rows.
bool definiteOn(const Points& points);

}  // namespace svm
