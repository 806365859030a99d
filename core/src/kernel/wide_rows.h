#pragma once

#include <span>
#include <utility>
#include <vector>

#include "kernel/dot_products.h"

namespace svm {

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

/// The rows of a wide table in float32 or float64. Any choice of them is multiplied without being copied.
template <class Scalar>
class WideRows {
 public:
  /// A product with this many lines runs at full speed. With one, it waits for memory.
  static constexpr Index kBatch = Index{8} * Eigen::internal::packet_traits<Scalar>::size;

  explicit WideRows(RowTable<Scalar> table) : table_(std::move(table)) {}

  /// Lists each row's entries that are not 0, and from then on multiplies only those.
  void list();
  [[nodiscard]] bool listed() const { return !starts_.empty(); }
  /// How many entries are listed, in all and in the fullest row.
  [[nodiscard]] Index entries() const { return starts_.back(); }
  [[nodiscard]] Index mostEntries() const { return mostEntries_; }

  [[nodiscard]] const RowTable<Scalar>& table() const { return table_; }
  /// As `dotProducts`.
  void multiply(Places rows, Chosen<Scalar> lines, std::span<Scalar* const> out,
                Sum sum = Sum::OfProducts) const;

 private:
  struct Entry {
    Index column;
    Scalar value;
  };

  /// For at most `Height` lines.
  template <int Height>
  void multiplyListed(Places rows, Chosen<Scalar> lines, std::span<Scalar* const> out) const;

  RowTable<Scalar> table_;
  std::vector<Entry> entries_;  ///< A row's are from `starts_[row]` on.
  Indexes starts_;
  Index mostEntries_ = 0;
};

}  // namespace svm
