#pragma once

#include "numeric.h"

namespace svm {

/// Part of a column-major matrix.
template <class Scalar>
struct Panel {
  Scalar* data;
  Index rows;
  Index columns;
  Index stride;
};

template <class Scalar>
void multiply(Panel<const Scalar> a, Panel<const Scalar> b, Panel<Scalar> out);

/// out = a·bᵀ, for float or double.
///
/// These products have a short inner dimension. Under wasm, Eigen's general product spends as long packing
/// them as multiplying, so they are done in register tiles of Eigen's fixed-size arrays.
template <class A, class B, class Out>
void multiplyTransposed(const A& a, const B& b, Out&& out) {
  using Scalar = typename A::Scalar;
  multiply<Scalar>({a.data(), a.rows(), a.cols(), a.outerStride()},
                   {b.data(), b.rows(), b.cols(), b.outerStride()},
                   {out.data(), out.rows(), out.cols(), out.outerStride()});
}

inline Matrix timesTransposed(const Matrix& a, const Matrix& b) {
  Matrix out(a.rows(), b.rows());
  multiplyTransposed(a, b, out);
  return out;
}

}  // namespace svm
