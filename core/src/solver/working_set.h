#pragma once

#include "budget.h"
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

  /// Gives the residuals some of the changes that β has had at `moved`. Those leave `moved`, and become 0 in
  /// `changes`, which has one entry a member.
  void propagateSome(Indexes& moved, Array& changes, Budget& budget);
  /// Puts on its bound each β that only rounding keeps off it, since a free one would fix the bias.
  void snapToBounds(double gap);
  /// Notes a change that a method has put into the residuals itself.
  void record(Index k, double change) {
    path_ += std::abs(change) * points().norms()[k];
    ++updates_;
  }
  /// Notes a further error that a method has put into each residual: `perNorm` times its norm, plus `flat`.
  void recordError(double perNorm, double flat = 0) {
    errorPerNorm_ += perNorm;
    flatError_ += flat;
  }
  /// Bounds the error that the updates have added to each member's residual.
  [[nodiscard]] Array drift() const;

 private:
  Indexes members_;
  Indexes places_;
  double largestTerm_ = 0;  ///< The greatest |β|·norm at the start. Moving a β rounds it in proportion.
  double path_ = 0;         ///< Σ|change|·norm.
  double updates_ = 0;
  double errorPerNorm_ = 0;
  double flatError_ = 0;

 public:
  ColumnCache<double, Points> columns;
};

}  // namespace svm
