#pragma once

#include "svm/matrix.h"

// Eigen's triangular solvers cost more to enter than a small factor costs to solve, and most are small.
// These take four columns a pass, which quarters the traffic to the vector.

namespace svm {

/// x becomes L⁻¹x, where L is the first `size` rows and columns of `lower`.
void forward(const Matrix& lower, double* x, Index size);
/// x becomes L⁻ᵀx.
void backward(const Matrix& lower, double* x, Index size);
/// x becomes A⁻¹x, by Cholesky, from the upper triangle of A. A pivot that rounding has taken to 0 or below
/// is replaced by a small one.
void solvePositive(Matrix a, double* x);

}  // namespace svm
