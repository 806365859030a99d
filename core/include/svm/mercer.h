#pragma once

#include <array>
#include <optional>

#include "svm/matrix.h"
#include "svm/model.h"
#include "svm/options.h"

// A kernel on its own, before any training. Points are transformed and scaled as `train` would do it.

namespace svm {

inline constexpr Index kMaxMercerRows = 2000;

/// Points on which a kernel's matrix is not positive semidefinite: cᵀKc is below 0 by more than rounding.
struct Witness {
  Indexes rows;        ///< Ascending.
  Array coefficients;  ///< c, one for each of `rows`. The largest is 1.
  double sum = 0;      ///< cᵀKc.
};

struct Asymmetry {
  std::array<Index, 2> rows{};
  std::array<double, 2> values{};  ///< K(first, second) and K(second, first).
};

/// Mercer's condition on some points. Passing is evidence that the kernel is valid, and failing is proof that
/// it is not.
struct Mercer {
  bool valid = false;
  bool symmetric = false;
  Array
      eigenvalues;  ///< Descending. For an asymmetric kernel, they and the witness are those of (K + Kᵀ) / 2.
  std::optional<Witness> witness;
  std::optional<Asymmetry> asymmetry;
};

Mercer mercer(Matrix x, const Options& options);

/// K between every two rows.
Matrix kernelMatrix(Matrix x, const Options& options);

/// A model whose f is K(·, pin), to be shaded by `field`. x serves only to fix the scaling.
Model similarityTo(const Matrix& pin, const Matrix& x, const Options& options);

/// z = Φ(x) for each row, unscaled.
Matrix transformed(const Matrix& x, const Parameters& parameters);

}  // namespace svm
