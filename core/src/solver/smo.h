#pragma once

#include <array>
#include <optional>

#include "solver/scan.h"
#include "solver/working_set.h"

namespace svm {

/// Sequential minimal optimisation: each step moves the one pair that promises most, by the second-order
/// rule of Fan, Chen and Lin (JMLR 6, 2005).
class Smo {
 public:
  explicit Smo(WorkingSet& set);

  /// Returns the pair that it moved, or nothing where no pair's residuals differ by more than `gap`.
  std::optional<std::array<Index, 2>> step(double gap);

 private:
  /// How far the residuals of a group are out of order.
  [[nodiscard]] double width(int group) const;

  WorkingSet& set_;
  std::array<Largest, 2> risers_;
  bool nearEnd_ = true;  ///< The last pair was within the gap, so all may be.
};

}  // namespace svm
