#pragma once

#include "budget.h"
#include "numeric.h"

namespace svm {

/// Looks for rows on which a symmetric matrix is not positive semidefinite, by Cholesky's elimination.
///
/// Once some rows are eliminated, a negative entry on the diagonal that remains shows that its row and those
/// rows are such a set. If every row is eliminated without one, none exists. Each search returns no rows if
/// it finds none.
class Elimination {
 public:
  explicit Elimination(const Matrix& matrix) : matrix_(matrix), diagonals_{matrix.diagonal()} {}

  /// Takes the largest entry as each pivot, which is stable and decides the question.
  Indexes greedily();
  /// The same from each first pivot in turn, for a set of at most `most` rows.
  Indexes fromEachStart(Index most, Budget budget);
  /// Tries every set of at most `most` rows, smaller ones first, until the budget is spent.
  Indexes exhaustively(Index most, Budget budget);

 private:
  void push(Index pivot);
  void popTo(Index count);
  /// Notes the set that the present pivots give, if it is smaller or more negative than the best. Returns
  /// whether they give any.
  bool look();
  void descend(Index most);
  void trySets(Index from, Index size);

  const Matrix& matrix_;
  Indexes pivots_;
  std::vector<Array> factor_;     ///< A column for each pivot.
  std::vector<Array> diagonals_;  ///< What remains before any pivot, and after each.
  Budget budget_{0};
  Indexes best_;
  double depth_ = 0;  ///< The best set's negative entry.
};

}  // namespace svm
