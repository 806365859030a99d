#pragma once

#include <vector>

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

template <class Scalar, class Dense>
Panel<Scalar> panelOf(Dense&& dense) {
  return {dense.data(), dense.rows(), dense.cols(), dense.outerStride()};
}

/// Multiplies by bᵀ, for float or double. b must outlive it.
///
/// These products have a short inner dimension. Under wasm, Eigen's general product spends as long packing
/// them as multiplying, so they are done in register tiles of Eigen's fixed-size arrays. Zeros in b cost
/// nothing, and once centred on their medians, counts and indicators are mostly zeros.
template <class Scalar>
class Multiplier {
 public:
  /// An entry of b that is not 0.
  struct Factor {
    Index column;
    Scalar value;
  };

  template <class B>
  explicit Multiplier(const B& b) : b_(panelOf<const Scalar>(b)) {
    list();
  }

  /// out = a·bᵀ
  template <class A, class Out>
  void operator()(const A& a, Out&& out) const {
    apply(panelOf<const Scalar>(a), panelOf<Scalar>(out));
  }
  [[nodiscard]] Index rows() const { return b_.rows; }

 private:
  void list();
  void apply(Panel<const Scalar> a, Panel<Scalar> out) const;

  Panel<const Scalar> b_;
  /// This many rows of b, which is all or none, go four at a time.
  Index dense_ = 0;
  /// Each other row's factors, and then one with the column −1.
  std::vector<Factor> factors_;
};

template <class Scalar>
void Multiplier<Scalar>::list() {
  // The first rows speak for all.
  Index zeros = 0;
  for (Index row = 0; row < 4 && b_.rows >= 4; ++row) {
    for (Index k = 0; k < b_.columns; ++k) zeros += static_cast<Index>(b_.data[row + k * b_.stride] == 0);
  }
  dense_ = b_.rows < 4 || zeros > 2 * b_.columns ? 0 : b_.rows;
  factors_.resize((b_.rows - dense_) * (b_.columns + 1));
  auto next = factors_.begin();
  for (Index row = dense_; row < b_.rows; ++row) {
    for (Index k = 0; k < b_.columns; ++k) {
      *next = {k, b_.data[row + k * b_.stride]};
      next += static_cast<Index>(next->value != 0);
    }
    *next++ = {-1, 0};
  }
}

/// out = a·bᵀ
template <class A, class B, class Out>
void multiplyTransposed(const A& a, const B& b, Out&& out) {
  Multiplier<typename A::Scalar>{b}(a, out);
}

inline Matrix timesTransposed(const Matrix& a, const Matrix& b) {
  Matrix out(a.rows(), b.rows());
  multiplyTransposed(a, b, out);
  return out;
}

}  // namespace svm
