#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numeric.h"

namespace svm {

/// Row numbers.
using Places = std::span<const Index>;

inline Indexes consecutive(Index first, Index count) {
  Indexes numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// Where each column of a matrix starts.
template <class Dense>
std::vector<typename Dense::Scalar*> columnsOf(Dense& matrix) {
  std::vector<typename Dense::Scalar*> starts(matrix.cols());
  for (Index k = 0; k < matrix.cols(); ++k) starts[k] = matrix.data() + k * matrix.rows();
  return starts;
}

/// One point's coordinates, wherever they are stored.
struct Line {
  const double* data;
  Index stride;
};

/// The rows of a wide table, each in one piece, so that any choice of them is multiplied without being
/// copied.
///
/// The few points on the other side of a product are packed into panels, and each row's entries are broadcast
/// against a panel. Every sum runs over the columns in order, so a value does not depend on what it was asked
/// for with, nor on which of its two points was the row.
template <class Scalar>
class WideRows {
 public:
  using Table = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  enum class Sum : std::uint8_t { OfProducts, OfSquaredDifferences };

  /// A product with this many lines runs at full speed. With one, it waits for memory.
  static constexpr Index kBatch = Index{8} * Eigen::internal::packet_traits<Scalar>::size;

  /// `table` holds the coordinates times `factor`, which will also multiply the lines.
  explicit WideRows(Table table, double factor = 1);

  [[nodiscard]] const Table& table() const { return table_; }
  /// out[k][i] is the sum for line k and row `rows[i]`.
  void multiply(std::span<const Line> lines, Places rows, std::span<Scalar* const> out,
                Sum sum = Sum::OfProducts) const;
  /// How many lines to guess at. Wrong guesses are wasted, and dense tiles are at full speed with fewer.
  [[nodiscard]] Index batch() const { return starts_.empty() ? kBatch / 2 : kBatch; }
  /// The most roundings that any term of a sum goes through as it is added up.
  [[nodiscard]] Index additions() const;
  /// Estimated nanoseconds for one value.
  [[nodiscard]] double cost() const;

 private:
  /// How many columns are summed before their total joins the rest.
  [[nodiscard]] Index run() const;

  /// An entry that is not 0.
  struct Entry {
    Index column;
    Scalar value;
  };

  Table table_;
  double factor_;
  /// Where most entries are 0, as with counts and indicators: each row's others, from `starts_[row]` on.
  std::vector<Entry> entries_;
  Indexes starts_;
  Index mostEntries_ = 0;
};

}  // namespace svm
