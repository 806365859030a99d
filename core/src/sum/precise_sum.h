#pragma once

#include "sum/terms.h"

namespace svm {

struct PreciseSum {
  Array values;  ///< One a function.
  Array errors;
};

/// The functions at target i, term by term, as closely as float64 allows.
PreciseSum preciseSum(const Terms& terms, const Points& targets, Index i);

}  // namespace svm
