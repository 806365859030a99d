#pragma once

#include <algorithm>

#include "model/scaling.h"
#include "numeric.h"

namespace svm {

/// Each column's mean and standard deviation. A constant column has its value and 1.
inline Scaling standardScaling(const Matrix& x) { return fitScaling(x, {}, {}); }

inline Matrix standardised(Matrix x, const Scaling& scaling) {
  for (Index c = 0; c < x.cols(); ++c) x.col(c) = (x.col(c).array() - scaling.center[c]) / scaling.scale[c];
  return x;
}

/// At most `most` rows, spread evenly through the table.
inline Indexes sampleRows(Index rows, Index most) {
  Indexes sample(std::min(rows, most));
  Scatter order(rows);
  for (Index& row : sample) row = order.next();
  return sample;
}

}  // namespace svm
