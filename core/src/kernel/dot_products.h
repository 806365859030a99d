#pragma once

#include <cstdint>
#include <span>

#include "lanes.h"
#include "numeric.h"

namespace svm {

/// Row numbers.
using Places = std::span<const Index>;

/// One point a row, each in one piece. Zeros fill the rows up to `padded` columns.
template <class Cell>
using RowTable = Eigen::Matrix<Cell, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A whole number of vectors.
template <class Cell>
constexpr Index padded(Index columns) {
  constexpr Index kWidth = kVectorBytes / sizeof(Cell);
  return (columns + kWidth - 1) / kWidth * kWidth;
}

/// So many `rows` of a column-major matrix, whose columns start `stride` apart.
RowTable<double> byRows(const double* x, Index rows, Index columns, Index stride);

/// Some rows of a table.
template <class Cell>
struct Chosen {
  const RowTable<Cell>& table;
  Places places;
};

enum class Sum : std::uint8_t { OfProducts, OfSquaredDifferences };

/// A run of this many float32 or float64 products is summed before its total joins the rest. A tile's
/// rows then stay in the processor's nearest cache, and float32's error bound stays tight.
inline constexpr Index kRunLength = 512;

/// out[k][i] is `factor` times the sum for line k and row i. Only float64 has sums of squared differences.
///
/// The sums run along the rows where they lie, so nothing is packed first. A value does not depend on what it
/// was asked for with, nor on which of its two points was the row.
template <class Cell, class Scalar>
void dotProducts(Chosen<Cell> rows, Chosen<Cell> lines, std::span<Scalar* const> out, double factor = 1,
                 Sum sum = Sum::OfProducts);

}  // namespace svm
