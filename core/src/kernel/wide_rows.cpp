#include "kernel/wide_rows.h"

#include <algorithm>

namespace svm {
namespace {

template <class Tile, class Scalar, class Entry>
[[gnu::flatten, gnu::noinline]] void sparseTile(const Scalar* panel, std::span<const Entry> entries,
                                                Tile& out) {
  Tile sum = Tile::Zero();
  for (const auto& [column, value] : entries)
    sum += Eigen::Map<const Tile>(panel + column * Tile::SizeAtCompileTime) * value;
  out = sum;
}

}  // namespace

template <class Scalar>
void WideRows<Scalar>::list() {
  const Index rows = table_.rows();
  entries_.resize((table_.array() != 0).count() + 1);
  starts_.resize(rows + 1);
  Entry* next = entries_.data();
  for (Index row = 0; row < rows; ++row) {
    for (Index c = 0; c < table_.cols(); ++c) {
      *next = {c, table_(row, c)};
      next += static_cast<Index>(table_(row, c) != 0);
    }
    starts_[row + 1] = next - entries_.data();
    mostEntries_ = std::max(mostEntries_, starts_[row + 1] - starts_[row]);
  }
}

/// The lines are packed into a panel with a column for each coordinate, which a row's entries pick from.
template <class Scalar>
template <int Height>
void WideRows<Scalar>::multiplyListed(Places rows, Chosen<Scalar> lines, std::span<Scalar* const> out) const {
  const Index count = std::ssize(lines.places);
  std::vector<Scalar> panel(Height * table_.cols());
  for (Index c = 0; c < table_.cols(); ++c) {
    for (Index k = 0; k < count; ++k) panel[c * Height + k] = lines.table(lines.places[k], c);
  }
  Eigen::Array<Scalar, Height, 1> sums;
  for (Index i = 0; i < std::ssize(rows); ++i) {
    const Index row = rows[i];
    sparseTile(panel.data(), std::span(entries_).subspan(starts_[row], starts_[row + 1] - starts_[row]),
               sums);
    for (Index k = 0; k < count; ++k) out[k][i] = sums[k];
  }
}

template <class Scalar>
void WideRows<Scalar>::multiply(Places rows, Chosen<Scalar> lines, std::span<Scalar* const> out,
                                Sum sum) const {
  if (!listed() || sum != Sum::OfProducts) return dotProducts<Scalar>({table_, rows}, lines, out, 1, sum);
  for (std::size_t first = 0; first < out.size(); first += kBatch) {
    const std::size_t count = std::min<std::size_t>(kBatch, out.size() - first);
    const Chosen<Scalar> own{lines.table, lines.places.subspan(first, count)};
    if (std::ssize(own.places) > kBatch / 4) {
      multiplyListed<kBatch>(rows, own, out.subspan(first));
    } else {
      multiplyListed<kBatch / 4>(rows, own, out.subspan(first));
    }
  }
}

template class WideRows<float>;
template class WideRows<double>;

}  // namespace svm
