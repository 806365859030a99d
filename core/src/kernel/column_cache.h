#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "svm/matrix.h"

namespace svm {

/// Columns of the kernel matrix of some Points or RoughPoints. The least recently used make way.
template <class Scalar, class Source>
class ColumnCache {
 public:
  ColumnCache(Source points, double bytes) : points_(std::move(points)), entries_(points_.size()) {
    limit(bytes);
  }

  [[nodiscard]] const Source& points() const { return points_; }

  /// K between every point and point k. It stays valid for the next three calls.
  const Scalar* operator[](Index k) {
    if (!has(k)) compute(k);
    entries_[k].lastUse = ++clock_;
    return entries_[k].column;
  }

  /// Wide points compute a batch of columns in little more time than one. `likely(k, count)` names up to so
  /// many missing columns: k, and those that will probably be wanted after it.
  void lookAhead(std::function<Indexes(Index k, Index count)> likely) { likely_ = std::move(likely); }

  /// Computes some columns that are missing.
  void compute(const Indexes& chosen) {
    std::vector<Scalar*> columns;
    for (const Index k : chosen) columns.push_back(reserve(k));
    points_.columns(chosen, columns);
    work_ += static_cast<double>(points_.size() * std::ssize(chosen)) * points_.cost();
  }

  /// Makes room for a column that is missing, which the caller must fill in.
  Scalar* reserve(Index k) {
    if (full()) evict();
    if (spare_.empty()) {
      auto& page = pages_.emplace_back(points_.size(), kPage);
      spare_.resize(kPage);
      for (Index slot = 0; slot < kPage; ++slot) spare_[slot] = &page(0, slot);
    }
    entries_[k] = {spare_.back(), ++clock_};
    spare_.pop_back();
    return entries_[k].column;
  }

  [[nodiscard]] bool has(Index k) const { return entries_[k].column != nullptr; }
  /// Whether a new column would take the place of another.
  [[nodiscard]] bool full() const { return spare_.empty() && std::ssize(pages_) == mostPages_; }
  /// How many new columns would take the place of none.
  [[nodiscard]] Index room() const { return std::ssize(spare_) + kPage * (mostPages_ - std::ssize(pages_)); }
  void drop(Index k) { spare_.push_back(std::exchange(entries_[k], {}).column); }

  void limit(double bytes) {
    mostPages_ = static_cast<Index>(std::clamp(bytes / sizeof(Scalar) / kPage / points_.size(), 1.0, 1e6));
    if (std::ssize(pages_) > mostPages_) clear();
  }

  void clear() {
    if (!pages_.empty()) std::ranges::fill(entries_, Entry{});
    pages_.clear();
    spare_.clear();
  }

  /// Estimated nanoseconds spent on columns since the last call.
  double takeWork() { return std::exchange(work_, 0); }

 private:
  /// Columns are allocated this many at a time.
  static constexpr Index kPage = 16;

  struct Entry {
    Scalar* column = nullptr;
    std::uint32_t lastUse = std::numeric_limits<std::uint32_t>::max();
  };

  void compute(Index k) {
    // A batch must be a small part of the cache, or it would evict its own columns.
    const Index batch = likely_ ? std::min(points_.batch(k), mostPages_ * kPage / 8) : 1;
    if (batch == 1) {
      points_.column(k, reserve(k));
      work_ += 40 + static_cast<double>(points_.size()) * points_.cost();
      return;
    }
    compute(likely_(k, batch));
  }

  /// Gives up the oldest eighth of the history at once, so that one search serves many columns.
  void evict() {
    const std::uint32_t oldest = std::ranges::min(entries_, {}, &Entry::lastUse).lastUse;
    for (Index k = 0; k < points_.size(); ++k) {
      if (entries_[k].lastUse <= oldest + (clock_ - oldest) / 8) drop(k);
    }
  }

  Source points_;
  std::function<Indexes(Index, Index)> likely_;
  std::vector<Entry> entries_;
  std::vector<Eigen::Array<Scalar, Eigen::Dynamic, Eigen::Dynamic>> pages_;
  std::vector<Scalar*> spare_;
  std::uint32_t clock_ = 0;
  Index mostPages_ = 0;
  double work_ = 0;
};

}  // namespace svm
