#pragma once

#include <memory>

#include "svm/options.h"

// What happens to the caller's x before it is scaled.

namespace svm {

/// As given, or else 1 / the number of coordinates that the kernel sees, for an x of this many columns.
double gammaOf(const Parameters& parameters, Index columns);

/// z = Φ(x), or x itself where there is no transform. `parameters.gamma` must be filled in.
Matrix applyTransform(const Parameters& parameters, Matrix x);
/// The same, but throws for a value that is not finite. The message counts x's rows from `firstRow`.
Matrix checkedTransform(const Parameters& parameters, Matrix x, Index firstRow = 0);

/// For the precomputed kernel, takes the matrix out of x and leaves each row's number. Otherwise gives null.
std::shared_ptr<const Matrix> takeMatrix(Matrix& x, const Parameters& parameters);

}  // namespace svm
