#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <vector>

#include "kernel/wide_rows.h"

namespace svm {

/// The Gram matrix of some rows: their kernel values with one another, each computed once, when first needed.
///
/// The rows fall into blocks, which are classes, since a machine needs only two of those. A column is
/// computed a block at a time, and takes from the columns that are there already what symmetry gives it.
template <class Scalar>
class Gram {
 public:
  /// Computes the values between `rows` and `columns`, into one array for each column.
  using Compute = std::function<void(Places rows, Places columns, std::span<Scalar* const> out)>;

  /// `classes` lists the rows of each class. The values take at most `bytes`.
  Gram(const std::vector<Indexes>& classes, double bytes, Compute compute);

  /// Whether there is room for every value.
  [[nodiscard]] bool holdsAll() const { return holdsAll_; }
  /// Gives up older values until those among `rows` fit. Returns whether they do.
  bool makeRoom(Places rows);

  [[nodiscard]] Indexes blocksOf(Places rows) const;
  /// Those of `columns` that lack their values in one of the `blocks`.
  [[nodiscard]] Indexes missing(const Indexes& blocks, Places columns) const;
  /// Computes what is missing.
  void fill(const Indexes& blocks, Places columns);
  /// Also copies the values of `rows`, which lie in those blocks, into one array for each column.
  void read(Places rows, const Indexes& blocks, Places columns, std::span<Scalar* const> out);
  /// Sets sums[row] to Σ weight·value over the columns, for every row that shares a block with one of `rows`.
  /// Passing down whole columns is several times as quick as picking values from them.
  void sum(Places rows, Places columns, const Array& weights, Array& sums)
    requires std::same_as<Scalar, double>;

 private:
  /// For each column of one block, its values in the rows of another. They are empty until computed.
  using Tile = std::vector<Eigen::ArrayX<Scalar>>;

  [[nodiscard]] const Tile& tile(Index columns, Index rows) const {
    return tiles_[columns * std::ssize(blocks_) + rows];
  }
  /// A column's values in a block, or null.
  [[nodiscard]] const Scalar* segment(Index column, Index block) const {
    const Tile& own = tile(blockOf_[column], block);
    return own.empty() ? nullptr : own[offsetOf_[column]].data();
  }
  void fillBlock(Index block, Places columns);
  void drop(bool diagonalToo);

  std::vector<Indexes> blocks_;
  Indexes blockOf_;
  Indexes offsetOf_;  ///< Each row's place in its block.
  std::vector<Tile> tiles_;
  double room_;  ///< In values.
  double used_ = 0;
  bool holdsAll_;
  Compute compute_;
};

}  // namespace svm
