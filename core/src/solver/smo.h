#pragma once

#include <array>
#include <optional>

#include "solver/working_set.h"

namespace svm {

/// Sequential minimal optimisation: moves the one pair that promises most, by the second-order rule of
/// Fan, Chen and Lin (JMLR 6, 2005). Returns the pair, or nothing where no pair's residuals differ by `gap`.
std::optional<std::array<Index, 2>> movePair(WorkingSet& set, double gap);

}  // namespace svm
