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

  MonomialSum(const Terms& terms, const Series& series);

  void evaluate(const Matrix& x, Matrix& out) const;
  /// Bounds a value's error, over the target's norm times Σ|weight|·norm.
  [[nodiscard]] double precision() const { return precision_; }
  /// The first function's ‖w‖².
  [[nodiscard]] double squaredNorm() const { return squaredNorm_; }

 private:
  /// An earlier monomial times one column.
  struct Monomial {
    Index parent;
    Index column;
  };

  /// One row a point, one column a monomial.
  [[nodiscard]] Matrix features(const Eigen::Ref<const Matrix>& x) const;

  std::vector<Monomial> monomials_;
  double root_;     ///< √scale, which multiplies each coordinate.
  Matrix weights_;  ///< One column a function.
  double precision_;
  double squaredNorm_ = 0;
};

}  // namespace svm
