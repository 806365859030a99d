#include "kernel/gram.h"

#include <algorithm>
#include <utility>

namespace svm {
namespace {

/// Where every value will be kept anyway, smaller classes than this share a block.
constexpr Index kLeastBlock = 48;

}  // namespace

Gram::Gram(const std::vector<Indexes>& classes, double bytes, Compute compute)
    : room_(bytes / sizeof(double)), compute_(std::move(compute)) {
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

Indexes Gram::blocksOf(Places rows) const {
  if (blocks_.size() == 1) return {0};
  std::vector<char> met(blocks_.size());
  for (const Index row : rows) met[blockOf_[row]] = 1;
  return indexesWhere(std::ssize(met), [&](Index block) { return met[block]; });
}

bool Gram::makeRoom(Places rows) {
  if (holdsAll_) return true;
  double side = 0;
  for (const Index block : blocksOf(rows)) side += static_cast<double>(blocks_[block].size());
  // The values within a class serve all its machines, and those between two classes only one.
  for (const bool diagonalToo : {false, true}) {
    if (used_ + side * side > room_) drop(diagonalToo);
  }
  return side * side <= room_;
}

void Gram::drop(bool diagonalToo) {
  for (std::size_t at = 0; at < tiles_.size(); ++at) {
    if (!diagonalToo && at % (blocks_.size() + 1) == 0) continue;
    for (const Array& values : std::exchange(tiles_[at], {})) used_ -= static_cast<double>(values.size() + 2);
  }
}

Indexes Gram::missing(Places rows, Places columns) const {
  const Indexes blocks = blocksOf(rows);
  Indexes found(columns.begin(), columns.end());
  keepWhere(found, [&](Index column) {
    return std::ranges::any_of(blocks, [&](Index block) { return segment(column, block) == nullptr; });
  });
  return found;
}

void Gram::fill(Places rows, Places columns) {
  Indexes batch;
  for (const Index block : blocksOf(rows)) {
    for (const Index column : columns) {
      if (segment(column, block) != nullptr || std::ranges::count(batch, column) > 0) continue;
      batch.push_back(column);
      if (std::ssize(batch) == WideRows<double>::kBatch) fillBlock(block, std::exchange(batch, {}));
    }
    if (!batch.empty()) fillBlock(block, std::exchange(batch, {}));
  }
}

void Gram::fillBlock(Index block, Places columns) {
  const Indexes& members = blocks_[block];
  const Index size = std::ssize(members);
  const Index count = std::ssize(columns);
  const Indexes mirrors = blocksOf(columns);
  const auto mirrored = [&](Index i) {
    return std::ranges::all_of(mirrors, [&](Index other) { return segment(members[i], other) != nullptr; });
  };
  const Indexes known = indexesWhere(size, mirrored);
  const Indexes unknown = indexesWhere(size, [&](Index i) { return !mirrored(i); });

  const Indexes rows = gather(members, unknown);
  Matrix computed(std::ssize(rows), count);
  compute_(rows, columns, columnsOf(computed));

  std::vector<double*> fresh;
  for (Index k = 0; k < count; ++k) {
    const Index own = blockOf_[columns[k]];
    std::vector<Array>& tile = tiles_[own * std::ssize(blocks_) + block];
    // A segment's own record takes about two values' room.
    used_ += static_cast<double>(size + (tile.empty() ? 2 * std::ssize(blocks_[own]) : 0));
    tile.resize(blocks_[own].size());
    tile[offsetOf_[columns[k]]].resize(size);
    fresh.push_back(tile[offsetOf_[columns[k]]].data());
    for (Index i = 0; i < computed.rows(); ++i) fresh[k][unknown[i]] = computed(i, k);
  }
  for (const Index other : mirrors) {
    const Indexes own = indexesWhere(count, [&](Index k) { return blockOf_[columns[k]] == other; });
    for (const Index i : known) {
      const double* mirror = segment(members[i], other);
      for (const Index k : own) fresh[k][i] = mirror[offsetOf_[columns[k]]];
    }
  }
}

void Gram::read(Places rows, Places columns, std::span<double* const> out) {
  fill(rows, columns);
  for (std::size_t start = 0, end = 0; start < rows.size(); start = end) {
    const Index block = blockOf_[rows[start]];
    while (end < rows.size() && blockOf_[rows[end]] == block) ++end;
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const double* values = segment(columns[k], block);
      double* to = out[k];
      for (std::size_t i = start; i < end; ++i) to[i] = values[offsetOf_[rows[i]]];
    }
  }
}

}  // namespace svm
