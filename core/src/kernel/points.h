#pragma once

#include "kernel/kernels.h"

namespace svm {

/// Scaled points under a kernel: the one place that turns coordinates into kernel values.
class Points {
 public:
  Points(Kernel kernel, Matrix x);

  /// The chosen rows, which may repeat.
  [[nodiscard]] Points subset(const Indexes& rows) const;

  [[nodiscard]] Index size() const { return x_.rows(); }
  [[nodiscard]] const Matrix& x() const { return x_; }
  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  /// Numbers with |K(xᵢ, xⱼ)| ≤ norms[i]·norms[j]. Unless the kernel is `bounded`, that holds only for the
  /// values that `column` and `columns` have given so far, which widen these as needed.
  [[nodiscard]] const Array& norms() const { return norms_; }
  [[nodiscard]] const Array& squaredNorms() const { return squaredNorms_; }
  /// At least the largest ‖x‖².
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] Array diagonal() const;
  /// Sorts so that points in the same place are neighbours, in ascending order. Index v is point v mod
  /// size().
  void sortByPlace(Indexes& indexes) const;
  [[nodiscard]] bool samePlace(Index a, Index b) const { return x_.row(a % size()) == x_.row(b % size()); }

  /// out[i] = K(xᵢ, row j of `other`).
  void column(const Points& other, Index j, const Values& out) const;
  void column(Index j, double* out) const { column(*this, j, {out, size()}); }
  /// The same for rows `start` onwards of `other`, one for each column of `out`.
  void columns(const Points& other, Index start, Matrix& out) const;
  /// values[i] = K(row j of `other`, xᵢ). It is slower than `column`, but has a close bound on the error of
  /// each value.
  void preciseColumn(const Points& other, Index j, Array& values, Array& errors) const;

  /// Bounds the error of a value from `column` or `columns`, over norms[i]·norms[j], where `other` is this.
  [[nodiscard]] double rounding() const;
  /// Estimated nanoseconds for one kernel value.
  [[nodiscard]] double cost() const;

 private:
  Points(Kernel kernel, Matrix x, Array squaredNorms, Array norms, double reach);

  [[nodiscard]] bool byDifferences() const;
  void squaredDistances(const Points& other, Index j, Values out) const;
  void products(const Points& other, Index j, Values out) const;
  void values(const Points& other, Index j, const Values& out) const;
  void guessNorms();

  Kernel kernel_;
  Matrix x_;
  Array squaredNorms_;
  mutable Array norms_;
  double reach_;
};

/// Turns the inner products of some points with one other into kernel values, in place.
void fromProducts(const Kernel& kernel, Values products, const ConstValues& squaredNorms, double squaredNorm);

/// Whether radial values may come from ‖x‖² + ‖x′‖² − 2x·x′, which is a matrix product but cancels.
inline bool radialByProducts(double gamma, Index columns, double reach) {
  return columns > 3 && gamma * reach <= 1e3;
}

}  // namespace svm
