#include "kernel/wide_rows.h"

#include <algorithm>
#include <array>
#include <utility>

namespace svm {
namespace {

/// A dense tile is two vectors of lines by this many rows, which fills the 16 vector registers of x86.
constexpr int kTileRows = 4;
/// So many bytes of rows stay in the second-level cache while every panel passes over them.
constexpr Index kCachedBytes = 100'000;
/// A listed entry costs this many times a dense one.
constexpr double kListedCost = 1.4;
/// With fewer rows, listing the entries takes longer than it can save.
constexpr Index kLeastRowsListed = 100;

/// Each panel has one column of `Height` lines for each coordinate. The last line fills the last panel up.
template <int Height, class Scalar>
auto pack(std::span<const Line> lines, Index columns, double factor) {
  const Index count = std::ssize(lines);
  Eigen::Array<Scalar, Height, Eigen::Dynamic> panels(Height, (count + Height - 1) / Height * columns);
  Index next = 0;
  for (Index first = 0; first < count; first += Height) {
    std::array<Line, Height> own{};
    for (Index k = 0; k < Height; ++k) own[k] = lines[std::min(first + k, count - 1)];
    for (Index c = 0; c < columns; ++c) {
      for (const auto& [data, stride] : own) panels(next++) = static_cast<Scalar>(factor * data[c * stride]);
    }
  }
  return panels;
}

/// Adds the sums over some columns to `out`.
template <bool Differences, class Tile, class Scalar>
[[gnu::flatten, gnu::noinline]] void denseTile(const Scalar* panel, std::array<const Scalar*, kTileRows> rows,
                                               Index from, Index to, std::array<Tile, kTileRows>& out) {
  std::array<Tile, kTileRows> sums;
  sums.fill(Tile::Zero());
  panel += from * Tile::SizeAtCompileTime;
  for (Index c = from; c < to; ++c, panel += Tile::SizeAtCompileTime) {
    const Tile entries = Eigen::Map<const Tile>(panel);
    for (int j = 0; j < kTileRows; ++j) {
      if constexpr (Differences) {
        sums[j] += (entries - rows[j][c]).square();
      } else {
        sums[j] += entries * rows[j][c];
      }
    }
  }
  for (int j = 0; j < kTileRows; ++j) out[j] += sums[j];
}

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
WideRows<Scalar>::WideRows(Table table, double factor) : table_(std::move(table)), factor_(factor) {
  const Index rows = table_.rows();
  if (rows < kLeastRowsListed) return;
  const auto filled = [&](Index row) { return (table_.row(row).array() != 0).count(); };
  constexpr Index kSample = 16;
  Index sampled = 0;
  for (Index k = 0; k < kSample; ++k) sampled += filled(k * rows / kSample);
  if (2 * sampled > kSample * table_.cols()) return;

  starts_.resize(rows + 1);
  for (Index row = 0; row < rows; ++row) starts_[row + 1] = starts_[row] + filled(row);
  for (Index row = 0; row < rows; ++row)
    mostEntries_ = std::max(mostEntries_, starts_[row + 1] - starts_[row]);
  entries_.resize(starts_.back() + 1);
  Entry* next = entries_.data();
  for (Index row = 0; row < rows; ++row) {
    for (Index c = 0; c < table_.cols(); ++c) {
      *next = {c, table_(row, c)};
      next += static_cast<Index>(table_(row, c) != 0);
    }
  }
}

/// Short runs tighten float32's error bound. Listed rows have few terms anyway, and must get the same sums
/// from both kinds of tile.
template <class Scalar>
Index WideRows<Scalar>::run() const {
  constexpr Index kShortRun = 128;
  return sizeof(Scalar) < sizeof(double) && starts_.empty() ? kShortRun : table_.cols();
}

template <class Scalar>
Index WideRows<Scalar>::additions() const {
  return starts_.empty() ? std::min(table_.cols(), run()) + table_.cols() / run() : mostEntries_;
}

template <class Scalar>
double WideRows<Scalar>::cost() const {
  constexpr double kPerByte = 0.014;
  const double entries = starts_.empty() ? static_cast<double>(table_.size()) : kListedCost * starts_.back();
  return kPerByte * sizeof(Scalar) * entries / static_cast<double>(std::max<Index>(1, table_.rows()));
}

template <class Scalar>
void WideRows<Scalar>::multiply(std::span<const Line> lines, Places rows, std::span<Scalar* const> out,
                                Sum sum) const {
  const auto store = [&](Index first, Index i, const Scalar* sums, Index height) {
    for (Index k = 0; k < height; ++k) out[first + k][i] = sums[k];
  };
  const Index count = std::ssize(lines);
  const Index size = std::ssize(rows);
  const Index columns = table_.cols();
  // A sparse panel is four times as high, so a few lines are quicker dense.
  const double listed = starts_.empty() ? 0 : kListedCost * starts_.back() / table_.size();
  if (listed > 0 && sum == Sum::OfProducts && (listed - 0.125) * kBatch < static_cast<double>(count)) {
    Eigen::Array<Scalar, kBatch, 1> sums;
    for (Index first = 0; first < count; first += kBatch) {
      const Index height = std::min(kBatch, count - first);
      const auto panel = pack<kBatch, Scalar>(lines.subspan(first, height), columns, factor_);
      for (Index i = 0; i < size; ++i) {
        const Index row = rows[i];
        sparseTile(panel.data(), std::span(entries_).subspan(starts_[row], starts_[row + 1] - starts_[row]),
                   sums);
        store(first, i, sums.data(), height);
      }
    }
    return;
  }

  constexpr Index kHeight = kBatch / 4;
  using Tile = Eigen::Array<Scalar, kHeight, 1>;
  const auto tile = sum == Sum::OfProducts ? denseTile<false, Tile, Scalar> : denseTile<true, Tile, Scalar>;
  const auto panels = pack<kHeight, Scalar>(lines, columns, factor_);
  const Index cached =
      kTileRows * std::max<Index>(1, kCachedBytes / kTileRows / Index{sizeof(Scalar)} / columns);
  std::array<Tile, kTileRows> sums;
  for (Index start = 0; start < size; start += cached) {
    for (Index first = 0; first < count; first += kHeight) {
      for (Index i = start; i < std::min(size, start + cached); i += kTileRows) {
        std::array<const Scalar*, kTileRows> own{};
        for (Index j = 0; j < kTileRows; ++j) own[j] = &table_(rows[std::min(i + j, size - 1)], 0);
        sums.fill(Tile::Zero());
        for (Index c = 0; c < columns; c += run())
          tile(panels.data() + first * columns, own, c, std::min(columns, c + run()), sums);
        for (Index j = 0; j < kTileRows && i + j < size; ++j)
          store(first, i + j, sums[j].data(), std::min(kHeight, count - first));
      }
    }
  }
}

template class WideRows<float>;
template class WideRows<double>;

}  // namespace svm
