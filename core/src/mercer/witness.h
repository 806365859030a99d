#pragma once

#include <optional>

#include "kernel/points.h"
#include "svm/mercer.h"

namespace svm {

/// Finds points on which the kernel's matrix is not positive semidefinite, even with every rounding error in
/// its favour. With `fewest` it goes on to look for as few as it can, for a bounded time.
std::optional<Witness> findWitness(const Points& points, bool fewest);

/// The eigenvalues of a symmetric matrix, ascending, and the first one's vector where `lowest` is given.
Array eigenvaluesOf(const Matrix& symmetric, Array* lowest = nullptr);

}  // namespace svm
