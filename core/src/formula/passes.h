#pragma once

#include "svm/formula.h"

// The operations of a formula, each as one pass over an even number of values.

namespace svm {

/// Value k is data[k & mask]. So with a mask of 0, and that value twice in `data`, one value stands for all.
struct Run {
  const double* data;
  Index mask;
};

/// An operation of one operand ignores b. NaN spreads as it does in R.
void pass(Formula::Operation operation, Run a, Run b, double* out, Index size);
/// A `total` that does not vary must be 0.
void addProduct(Run total, Run a, Run b, double* out, Index size);
void addSquaredDifference(Run total, Run a, Run b, double* out, Index size);

}  // namespace svm
