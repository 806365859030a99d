#pragma once

#include "kernel/column_cache.h"
#include "kernel/points.h"
#include "solver/problem.h"

namespace svm {

/// The variables that the methods may move for now, copied side by side so that every pass over them is SIMD.
/// The other variables are shrunk: they stay as they are.
class WorkingSet : public Variables {
 public:
  /// `members` are ascending variables of `all`.
  WorkingSet(const Points& points, const Variables& all, Indexes members, double bytes);

  [[nodiscard]] const Indexes& members() const { return members_; }
  /// Each member's point, among all of the problem's.
  [[nodiscard]] const Indexes& places() const { return places_; }
  [[nodiscard]] const Points& points() const { return columns.points(); }
  [[nodiscard]] Index freeCount() const;

  /// Brings the residuals up to date with changes already made to β at `moved`.
  void propagate(const Indexes& moved, const Array& changes);
  /// Notes a change that a method has put into the residuals itself.
  void record(Index k, double change) {
    path_ += std::abs(change) * points().norms()[k];
    ++updates_;
  }
  /// Notes a further error that a method has put into the residuals, over the norms.
  void recordError(double error) { error_ += error; }
  /// Times a member's norm, this bounds the error that the updates have added to its residual.
  [[nodiscard]] double drift() const;

 private:
  Indexes members_;
  Indexes places_;
  double startSize_ = 0;  ///< What the residuals' and the multipliers' own roundings are proportional to.
  double path_ = 0;       ///< Σ|change|·norm.
  double updates_ = 0;
  double error_ = 0;

 public:
  ColumnCache<double, Points> columns;
};

}  // namespace svm
