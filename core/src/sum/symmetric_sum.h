#pragma once

#include <vector>

#include "sum/terms.h"

namespace svm {

/// One function's direct sum over wide points, at targets in the same table.
///
/// Most of the targets that need float64 are support vectors, and so are sources too. A kernel value between
/// two of those is computed for the one that is asked for first, and its term is kept for the other. Where
/// the values are stored, a whole class's sums are taken at once.
class SymmetricSum {
 public:
  static bool suits(const Terms& terms, const Points& targets);

  explicit SymmetricSum(const Terms& terms);

  /// `terms` are the constructor's.
  Array evaluate(const Terms& terms, const Points& targets);

 private:
  Array fromStored(const Terms& terms, const Points& targets);

  Indexes sourceAt_;  ///< For each row of the table, or −1.
  Array weights_;
  /// Each source's sum so far. It has the terms of the sources that are done, or all if it is done itself.
  Array sums_;
  std::vector<char> done_;
  Array stored_;  ///< Each row's sum from stored values, or NaN until it is asked for.
};

}  // namespace svm
