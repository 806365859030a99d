#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "kernel/wide_rows.h"

namespace svm {

inline std::uint64_t hashWith(std::uint64_t hash, double value) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;
  hash ^= std::bit_cast<std::uint64_t>(value + 0.0);  // Adding 0 turns −0 into 0.
  return std::rotl((hash ^ (hash >> 32U)) * kGoldenRatio, 29);
}

/// A hash of each of the rows that `lineOf` gives. Equal rows get the same one.
template <class LineOf>
std::vector<std::uint64_t> fingerprints(Index rows, Index columns, const LineOf& lineOf) {
  std::vector<std::uint64_t> hashes(rows);
  for (Index row = 0; row < rows; ++row) {
    const Line line = lineOf(row);
    std::uint64_t hash = 0;
    for (Index c = 0; c < columns; ++c) hash = hashWith(hash, line.data[c * line.stride]);
    hashes[row] = hash;
  }
  return hashes;
}

/// The same, but wide rows that differ only in their last digits may get the same one too: a hash is slow, so
/// it takes weighted sums of their columns.
inline std::vector<std::uint64_t> fingerprints(const Matrix& x) {
  constexpr Index kMostSums = 32;
  const Index together = 1 + x.cols() / kMostSums;
  std::vector<std::uint64_t> hashes(x.rows());
  for (Index first = 0; first < x.cols(); first += together) {
    std::vector<double> sums(x.rows());
    subtractColumns(sums.data(), x.rows(), std::min(together, x.cols() - first), [&](Index k) {
      return std::pair{x.data() + (first + k) * x.rows(),
                       std::sqrt(1 + std::numbers::pi * static_cast<double>(k))};
    });
    for (Index row = 0; row < x.rows(); ++row) hashes[row] = hashWith(hashes[row], sums[row]);
  }
  return hashes;
}

/// Finds rows by their fingerprints. It is a chained hash table in two arrays, since a standard
/// one would allocate for each of a million rows.
class RowFinder {
 public:
  /// The fingerprints must outlive it.
  explicit RowFinder(std::span<const std::uint64_t> hashes)
      : hashes_(hashes), first_(std::bit_ceil(hashes.size() + 1), -1), next_(hashes.size()) {
    for (Index row = std::ssize(hashes) - 1; row >= 0; --row)
      next_[row] = std::exchange(bucket(hashes[row]), row);
  }

  /// The first row with this fingerprint that has not been taken, or −1.
  Index first(std::uint64_t hash) { return linkTo(hash); }
  /// The same, and takes it.
  Index take(std::uint64_t hash) {
    Index& link = linkTo(hash);
    return link < 0 ? -1 : std::exchange(link, next_[link]);
  }

 private:
  Index& linkTo(std::uint64_t hash) {
    Index* link = &bucket(hash);
    while (*link >= 0 && hashes_[*link] != hash) link = &next_[*link];
    return *link;
  }
  Index& bucket(std::uint64_t hash) { return first_[hash & (first_.size() - 1)]; }

  std::span<const std::uint64_t> hashes_;
  Indexes first_;
  Indexes next_;
};

}  // namespace svm
