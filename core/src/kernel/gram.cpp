#include "kernel/gram.h"

#include <algorithm>
#include <array>
#include <utility>

#include "svm/options.h"

namespace svm {
namespace {

/// Where every value will be kept anyway, smaller classes than this share a block.
constexpr Index kLeastBlock = 48;

}  // namespace

template <class Scalar>
Gram<Scalar>::Gram(const std::vector<Indexes>& classes, double bytes, Compute compute)
    : room_(bytes / sizeof(Scalar)), compute_(std::move(compute)) {
  Index rows = 0;
  for (const Indexes& members : classes) rows += std::ssize(members);
  holdsAll_ = static_cast<double>(rows) * static_cast<double>(rows) <= room_;
  blockOf_.resize(rows);
  offsetOf_.resize(rows);
  for (const Indexes& members : classes) {
    const bool joins =
        !blocks_.empty() && (classes.size() == 2 || (holdsAll_ && std::ssize(blocks_.back()) < kLeastBlock));
    if (!joins) blocks_.emplace_back();
    for (const Index row : members) {
      blockOf_[row] = std::ssize(blocks_) - 1;
      offsetOf_[row] = std::ssize(blocks_.back());
      blocks_.back().push_back(row);
    }
  }
  tiles_.resize(blocks_.size() * blocks_.size());
}

template <class Scalar>
Indexes Gram<Scalar>::blocksOf(Places rows) const {
  if (blocks_.size() == 1) return {0};
  Indexes blocks;
  Index last = -1;
  for (const Index row : rows) {
    if (blockOf_[row] == last) continue;
    last = blockOf_[row];
    if (std::ranges::find(blocks, last) == blocks.end()) blocks.push_back(last);
  }
  return blocks;
}

template <class Scalar>
bool Gram<Scalar>::makeRoom(Places rows) {
  if (holdsAll_) return true;
  double side = 0;
  for (const Index block : blocksOf(rows)) side += static_cast<double>(blocks_[block].size());
  // The values within a class serve all its machines, and those between two classes only one.
  for (const bool diagonalToo : {false, true}) {
    if (used_ + side * side > room_) drop(diagonalToo);
  }
  return side * side <= room_;
}

template <class Scalar>
void Gram<Scalar>::drop(bool diagonalToo) {
  for (std::size_t at = 0; at < tiles_.size(); ++at) {
    if (!diagonalToo && at % (blocks_.size() + 1) == 0) continue;
    for (const auto& values : std::exchange(tiles_[at], {})) used_ -= static_cast<double>(values.size() + 2);
  }
}

template <class Scalar>
Indexes Gram<Scalar>::missing(const Indexes& blocks, Places columns) const {
  Indexes found(columns.begin(), columns.end());
  keepWhere(found, [&](Index column) {
    return std::ranges::any_of(blocks, [&](Index block) { return segment(column, block) == nullptr; });
  });
  return found;
}

template <class Scalar>
void Gram<Scalar>::fill(const Indexes& blocks, Places columns) {
  Indexes batch;
  for (const Index block : blocks) {
    for (const Index column : columns) {
      if (segment(column, block) != nullptr || std::ranges::count(batch, column) > 0) continue;
      batch.push_back(column);
      if (std::ssize(batch) == WideRows<Scalar>::kBatch) fillBlock(block, std::exchange(batch, {}));
    }
    if (!batch.empty()) fillBlock(block, std::exchange(batch, {}));
  }
}

template <class Scalar>
void Gram<Scalar>::fillBlock(Index block, Places columns) {
  const Indexes& members = blocks_[block];
  const Index size = std::ssize(members);
  const Index count = std::ssize(columns);
  const Indexes mirrors = blocksOf(columns);
  std::vector<char> mirrored(size, 1);
  for (const Index other : mirrors) {
    const Tile& across = tile(block, other);
    for (Index i = 0; i < size; ++i)
      mirrored[i] &= static_cast<char>(!across.empty() && across[i].size() > 0);
  }
  const Indexes known = indexesWhere(size, [&](Index i) { return mirrored[i] != 0; });
  const Indexes unknown = indexesWhere(size, [&](Index i) { return mirrored[i] == 0; });
  Eigen::MatrixX<Scalar> computed(std::ssize(unknown), count);
  compute_(gather(members, unknown), columns, columnsOf(computed));

  std::vector<Scalar*> fresh;
  for (Index k = 0; k < count; ++k) {
    const Index own = blockOf_[columns[k]];
    Tile& values = tiles_[own * std::ssize(blocks_) + block];
    // A segment's own record takes about two values' room.
    used_ += static_cast<double>(size + (values.empty() ? 2 * std::ssize(blocks_[own]) : 0));
    values.resize(blocks_[own].size());
    values[offsetOf_[columns[k]]].resize(size);
    Scalar* to = fresh.emplace_back(values[offsetOf_[columns[k]]].data());
    const Scalar* from = computed.data() + k * computed.rows();
    for (const Index i : unknown) to[i] = *from++;
  }
  for (Index k = 0; k < count; ++k) {
    const auto* across = tile(block, blockOf_[columns[k]]).data();
    const Index offset = offsetOf_[columns[k]];
    Scalar* to = fresh[k];
    for (const Index i : known) to[i] = across[i].data()[offset];
  }
}

template <class Scalar>
void Gram<Scalar>::read(Places rows, const Indexes& blocks, Places columns, std::span<Scalar* const> out) {
  fill(blocks, columns);
  std::array<const Scalar*, kMaxClasses> segments;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    for (const Index block : blocks) segments[block] = segment(columns[k], block);
    const std::span to(out[k], rows.size());
    if (blocks.size() == 1) {
      std::ranges::transform(rows, to.begin(),
                             [&, own = segments[blocks[0]]](Index row) { return own[offsetOf_[row]]; });
    } else {
      std::ranges::transform(rows, to.begin(),
                             [&](Index row) { return segments[blockOf_[row]][offsetOf_[row]]; });
    }
  }
}

template <class Scalar>
void Gram<Scalar>::sum(Places rows, Places columns, const Array& weights, Array& sums)
  requires std::same_as<Scalar, double>
{
  const Indexes blocks = blocksOf(rows);
  fill(blocks, columns);
  for (const Index block : blocks) {
    const Indexes& members = blocks_[block];
    std::vector<double> own(members.size());
    subtractColumns(own.data(), std::ssize(own), std::ssize(columns),
                    [&](Index k) { return std::pair{segment(columns[k], block), -weights[k]}; });
    for (std::size_t i = 0; i < own.size(); ++i) sums[members[i]] = own[i];
  }
}

template class Gram<float>;
template class Gram<double>;

}  // namespace svm
