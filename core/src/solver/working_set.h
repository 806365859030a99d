#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "budget.h"
#include "kernel/points.h"
#include "solver/problem.h"

namespace svm {

/// The variables that the methods may move for now, copied side by side so that every pass over them is SIMD,
/// with a bounded cache of their kernel columns. The other variables are shrunk: they stay as they are.
class WorkingSet : public Variables {
 public:
  /// `members` are ascending variables of `all`. Columns that `previous` holds for free variables are reused.
  WorkingSet(const Points& points, const Variables& all, Indexes members, double bytes, WorkingSet* previous);

  /// K between every member and member k. It stays valid for the next three calls.
  const Array& column(Index k);
  /// Gives up columns until they fit in `bytes`.
  void limitCache(double bytes);

  /// Brings the residuals up to date with changes already made to β at `moved`.
  void propagate(const Indexes& moved, const Array& changes);
  /// Notes changes that a method has put into the residuals itself.
  void record(Index k, double change) {
    path_ += std::abs(change) * points_.norms()[k];
    ++updates_;
  }
  /// Times a member's norm, this bounds the error that the updates have added to its residual.
  [[nodiscard]] double drift() const;

  [[nodiscard]] const Indexes& members() const { return members_; }
  [[nodiscard]] const Points& points() const { return points_; }
  [[nodiscard]] const Array& diagonal() const { return diagonal_; }
  [[nodiscard]] Index freeCount() const { return (rise == fall).count(); }

  /// Estimated nanoseconds spent on columns and updates since the last call.
  double takeWork() { return std::exchange(work_, 0); }

 private:
  void inherit(WorkingSet& previous);
  void evict();

  Indexes members_;
  Points points_;
  Array diagonal_;
  std::vector<Array> columns_;
  std::vector<std::uint64_t> lastUse_;
  std::uint64_t clock_ = 0;
  Index cached_ = 0;
  Index capacity_ = 0;

  double startSize_;  ///< What the residuals' and the multipliers' own roundings are proportional to.
  double path_ = 0;   ///< Σ|change|·norm.
  double updates_ = 0;
  double work_ = 0;
};

}  // namespace svm
