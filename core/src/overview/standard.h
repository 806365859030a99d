#pragma once

#include "checks.h"
#include "model/scaling.h"
#include "numeric.h"

namespace svm {

/// A spread needs two rows, and a plane needs two columns.
inline void checkTwoByTwo(const Matrix& x) {
  require(x.rows() >= 2, "The number of rows", static_cast<double>(x.rows()), "at least 2");
  require(x.cols() >= 2, "The number of columns", static_cast<double>(x.cols()), "at least 2");
}

/// Each column's mean and standard deviation. A constant column has its value and 1.
inline Scaling standardScaling(const Matrix& x) { return fitScaling(x, {}, {}); }

inline Matrix standardised(Matrix x, const Scaling& scaling) {
  for (Index c = 0; c < x.cols(); ++c) x.col(c) = (x.col(c).array() - scaling.center[c]) / scaling.scale[c];
  return x;
}

}  // namespace svm
