#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "svm/matrix.h"

namespace svm {

/// Columns of the kernel matrix of some Points or RoughPoints. The least recently used make way.
template <class Scalar, class Source>
class ColumnCache {
 public:
  ColumnCache(Source points, double bytes)
      : points_(std::move(points)), columns_(points_.size()), lastUse_(points_.size(), kAbsent) {
    limit(bytes);
  }

  [[nodiscard]] const Source& points() const { return points_; }

  /// K between every point and point k. It stays valid for the next three calls.
  const Scalar* operator[](Index k) {
    if (lastUse_[k] == kAbsent) compute(k);
    lastUse_[k] = ++clock_;
    return columns_[k].data();
  }

  void limit(double bytes) {
    const auto length = static_cast<double>(points_.size());
    capacity_ = static_cast<Index>(std::max(4.0, std::min(length, bytes / (sizeof(Scalar) * length))));
    while (cached_ > capacity_) evict();
  }

  void clear() {
    for (auto& column : columns_) column.resize(0);
    std::ranges::fill(lastUse_, kAbsent);
    cached_ = 0;
  }

  /// Estimated nanoseconds spent on columns since the last call.
  double takeWork() { return std::exchange(work_, 0); }

 private:
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

  void compute(Index k) {
    if (cached_ == capacity_) evict();
    columns_[k].resize(points_.size());
    points_.column(points_, k, {columns_[k].data(), points_.size()});
    ++cached_;
    work_ += 60 + static_cast<double>(points_.size()) * points_.cost();
  }

  /// Frees an eighth of the columns at once, so that the search for the oldest is shared among many.
  void evict() {
    std::uint32_t oldest = kAbsent;
    for (const std::uint32_t use : lastUse_) oldest = std::min(oldest, use);
    const std::uint32_t spare = oldest + (clock_ - oldest) / 8;
    for (std::size_t k = 0; k < columns_.size(); ++k) {
      if (lastUse_[k] > spare) continue;
      columns_[k].resize(0);
      lastUse_[k] = kAbsent;
      --cached_;
    }
  }

  Source points_;
  std::vector<Eigen::Array<Scalar, Eigen::Dynamic, 1>> columns_;
  std::vector<std::uint32_t> lastUse_;
  std::uint32_t clock_ = 0;
  Index cached_ = 0;
  Index capacity_ = 0;
  double work_ = 0;
};

}  // namespace svm
