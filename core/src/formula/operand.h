#pragma once

#include "svm/matrix.h"

namespace svm {

/// One of a kernel's two arguments, for a run of values: one row of `x` for them all, or each row in turn.
struct Operand {
  static constexpr Index kEachRow = -1;

  const Matrix& x;
  Index row = kEachRow;

  [[nodiscard]] double operator()(Index value, Index column) const {
    return x(row == kEachRow ? value : row, column);
  }
};

}  // namespace svm
