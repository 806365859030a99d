#pragma once

#include <Eigen/Core>
#include <vector>

namespace svm {

using Index = Eigen::Index;
using Indexes = std::vector<Index>;
using Array = Eigen::ArrayXd;

/// One point a row. Columns are contiguous, so a pass over one feature of all points is a SIMD loop.
using Matrix = Eigen::MatrixXd;

/// Copies between a matrix of the right size and its values row after row, as JavaScript holds them.
void readRows(const double* rows, Matrix& to);
void writeRows(const Matrix& from, double* rows);
/// Reads only `count` rows, into the matrix's from `start` on.
void readRows(const double* rows, Matrix& to, Index start, Index count);

}  // namespace svm
