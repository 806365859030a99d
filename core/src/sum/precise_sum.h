#pragma once

#include "sum/terms.h"

namespace svm {

struct PreciseSum {
  Array values;  ///< One a function.
  Array errors;
  double work;  ///< Estimated nanoseconds that it took.
};

/// The functions at target i, term by term. Where the error may be above `wanted` and the kernel is a
/// polynomial, each value is computed again in twice the precision, so that it is rounded only once.
PreciseSum preciseSum(const Terms& terms, const Points& targets, Index i, double wanted = kInfinity);

}  // namespace svm
