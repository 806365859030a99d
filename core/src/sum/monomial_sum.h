#pragma once

#include <vector>

#include "sum/terms.h"

namespace svm {

/// Sums a polynomial kernel through its explicit features: (x·x′)^k is a weighted sum, over the monomials m
/// of order k, of m(x)·m(x′). The sources collapse into one weight a monomial, which is w.
class MonomialSum {
 public:
  /// How many monomials there are up to `degree`.
  static double count(Index columns, Index degree);

  MonomialSum(const Series& series, Index columns, Index functions);

  /// Φ(x) for each row, without its constant and its zeros. The kernel must be definite.
  [[nodiscard]] Matrix map(const Matrix& x) const;

  void add(const Terms& terms);
  void evaluate(const Matrix& x, Matrix& out) const;
  /// Bounds a value's error, over the target's norm times Σ|weight|·norm.
  [[nodiscard]] double precision() const { return operations_ * kRoundoff; }
  /// The first function's ‖w‖².
  [[nodiscard]] double squaredNorm() const;

 private:
  /// An earlier monomial times one column. Its columns ascend, so that each is made once.
  struct Monomial {
    Index parent;
    Index column;
    Index order;
    Index repeats;  ///< Of its last column.
    double multinomial;
    double factor;  ///< What multiplies m(x)·m(x′) in the kernel.
  };

  /// One row for each of `count` points from `start`, one column a monomial.
  [[nodiscard]] Matrix features(const Matrix& x, Index start, Index count) const;

  std::vector<Monomial> monomials_;
  double root_;  ///< √scale, which multiplies each coordinate.
  Matrix sums_;  ///< Σ weight·m(source): one row a monomial, one column a function.
  double operations_;
};

}  // namespace svm
