#pragma once

#include <Eigen/Core>
#include <vector>

namespace svm {

using Index = Eigen::Index;
using Indexes = std::vector<Index>;
using Array = Eigen::ArrayXd;

/// One point a row. Columns are contiguous, so a pass over one feature of all points is a SIMD loop.
using Matrix = Eigen::MatrixXd;

}  // namespace svm
