#pragma once

#include <vector>

#include "kernel/gram.h"

namespace svm {

/// Kernel values among the few rows of a table that have lately been asked for.
///
/// A solve in float32 ends with sums, and often a few rounds, in float64. Each asks again for the values
/// among much the same rows near the margin, which whole columns of a Gram would be far too many for.
class RecentValues {
 public:
  /// It keeps the values among at most `most` of a table's `size` rows.
  RecentValues(Index size, Index most, Gram<double>::Compute compute);

  /// The values between `rows` and `columns`, into one array for each column.
  void read(Places rows, Places columns, std::span<double* const> out);

 private:
  /// Gives each of these a slot, unless there are too few left.
  bool admit(Places rows);
  /// NaN where it is not known.
  [[nodiscard]] double known(Index row, Index column) const;

  Index most_;
  Gram<double>::Compute compute_;
  Indexes slotOf_;  ///< For each row, or −1.
  /// For each slot, nothing until it has been a column, and then a value or NaN for every slot.
  std::vector<std::vector<double>> values_;
};

}  // namespace svm
