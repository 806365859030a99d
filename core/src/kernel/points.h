#pragma once

#include <memory>

#include "budget.h"
#include "kernel/kernels.h"
#include "kernel/wide_table.h"

namespace svm {

/// Scaled points under a kernel: the one place that turns coordinates into kernel values.
///
/// Narrow points hold their coordinates, and compute a column at a time. Wide ones are row numbers in a
/// shared WideTable, which computes columns in batches, and keeps them if the points are `stored`.
class Points {
 public:
  Points(Kernel kernel, Matrix x);

  /// Whether such points can be wide, given enough room.
  static bool mayShare(const KernelFunction& kernel, Index dimension);
  /// Moves the coordinates into a WideTable, where that pays. `classes` lists the rows of each class.
  /// `bytes` is the room for kernel values, and `models` is how many will be trained on them. `precise` says
  /// that float32 may well be too coarse to solve in.
  void share(const std::vector<Indexes>& classes, double bytes, double models = 1, bool precise = false);
  /// The chosen rows, which may repeat.
  [[nodiscard]] Points subset(const Indexes& rows) const;
  /// The same for a machine that is about to be trained. Its values are stored if room can be made for them.
  [[nodiscard]] Points forMachine(const Indexes& rows) const;

  [[nodiscard]] Index size() const { return norms_.size(); }
  [[nodiscard]] Index dimension() const { return dimension_; }
  /// Wide points have to gather these first.
  [[nodiscard]] const Matrix& x() const;
  [[nodiscard]] Line line(Index i) const;
  /// Null where the points are narrow.
  [[nodiscard]] const std::shared_ptr<WideTable>& table() const { return table_; }
  /// Each point's row in that table.
  [[nodiscard]] const Indexes& places() const { return places_; }
  /// The blocks of the table's Gram that they lie in.
  [[nodiscard]] const Indexes& blocks() const;
  [[nodiscard]] bool stored() const { return kept_ && table_->gram; }
  /// Whether it is their values in float32 that are stored.
  [[nodiscard]] bool storedRoughly() const { return kept_ && table_->roughGram; }
  [[nodiscard]] WideTable::Others asOthers(Group rows) const;
  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  /// Numbers with |K(xᵢ, xⱼ)| ≤ norms[i]·norms[j]. Unless the kernel is `bounded`, that holds only for the
  /// values that `column` and `columns` have given so far, which widen these as needed.
  [[nodiscard]] const Array& norms() const { return norms_; }
  [[nodiscard]] const Array& squaredNorms() const { return squaredNorms_; }
  /// At least the largest ‖x‖².
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] Array diagonal() const;
  /// Sorts so that points in the same place are neighbours, in ascending order. An index v may be a
  /// variable's, and stands for point v mod size().
  void sortByPlace(Indexes& indexes) const;
  [[nodiscard]] bool samePlace(Index a, Index b) const { return firstDifference(a, b) == 0; }

  /// out[i] = K(xᵢ, row j of `other`). A kernel that is not bounded may throw NotFinite.
  void column(const Points& other, Index j, const Values& out) const;
  /// The same, but it leaves the norms alone, and lets values through that are not finite.
  void values(const Points& other, Index j, const Values& out) const;
  void column(Index j, double* out) const { column(*this, j, {out, size()}); }
  /// The same for rows `start` onwards of `other`, one for each column of `out`.
  void columns(const Points& other, Index start, Matrix& out) const;
  /// The same for some of these points, into one array for each.
  void columns(const Indexes& chosen, std::span<double* const> out) const;
  /// How many columns are worth computing at once, where column j is wanted.
  [[nodiscard]] Index batch(Index j) const;
  /// Stores the columns of `sources` in pieces, if these points are stored. Returns whether it is done.
  bool store(const Points& sources, Budget& budget) const;
  /// values[i] = K(row j of `other`, xᵢ). It is slower than `column`, but has a close bound on the error of
  /// each value.
  void preciseColumn(const Points& other, Index j, Array& values, Array& errors) const;

  /// Bounds the error of a value from `column` or `columns`, over norms[i]·norms[j], where `other` is this.
  [[nodiscard]] double rounding() const;
  /// Estimated nanoseconds for one kernel value.
  [[nodiscard]] double cost() const;
  /// The same for one point's values with all of `sources`, some of which may be stored.
  [[nodiscard]] double cost(const Points& sources) const;

 private:
  Points(const Points& all, const Indexes& rows);

  [[nodiscard]] double firstDifference(Index a, Index b) const;
  void wideColumns(const Points& other, const Indexes& chosen, std::span<double* const> out) const;
  [[nodiscard]] bool byDifferences() const;
  void squaredDistances(const Points& other, Index j, Values out) const;
  void products(const Points& other, Index j, Values out) const;
  void guessNorms();

  Kernel kernel_;
  Index dimension_;
  mutable Matrix x_;
  std::shared_ptr<WideTable> table_;
  Indexes places_;
  mutable Indexes blocks_;
  bool kept_ = false;
  Array squaredNorms_;
  mutable Array norms_;
  double reach_;
};

/// Turns the inner products of some points with one other into kernel values, in place.
void fromProducts(const Kernel& kernel, const Values& products, const ConstValues& squaredNorms,
                  double squaredNorm);

/// Whether radial values may come from ‖x‖² + ‖x′‖² − 2x·x′, which is a matrix product but cancels.
inline bool radialByProducts(double gamma, Index columns, double reach) {
  return columns > 3 && gamma * reach <= 1e3;
}

}  // namespace svm
