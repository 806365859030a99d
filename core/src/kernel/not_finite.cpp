#include "kernel/not_finite.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks.h"

namespace svm {
namespace {

Index placeOf(const Array& point, const Matrix& points) {
  Index row = 0;
  while (row + 1 < points.rows() && points.row(row).transpose() != point.matrix()) ++row;
  return row;
}

Error faultOf(double value, const std::string& points, Indexes rows) {
  return Error(std::isnan(value) ? ErrorCode::InvalidInput : ErrorCode::Overflow,
               "formula gives " + text(value) + " for " + points + ", but a kernel's values must be finite" +
                   (std::isfinite(value) ? " and below " + text(kLargestValue) : "") + ".",
               std::move(rows))
      .about("formula", value, "finite for every two points");
}

}  // namespace

NotFinite::NotFinite(double value, Array u, Array v)
    : Error(faultOf(value, "two of the points", {})), u_(std::move(u)), v_(std::move(v)) {}

Error NotFinite::among(const Matrix& points, const Indexes& numbers) const {
  Indexes pair{placeOf(u_, points), placeOf(v_, points)};
  if (!numbers.empty()) pair = gather(numbers, pair);
  if (pair[0] > pair[1]) std::swap(pair[0], pair[1]);
  if (pair[0] == pair[1]) pair.pop_back();
  return faultOf(*value, rowsNamed(pair) + (pair.size() == 1 ? " with itself" : ""), pair);
}

Error NotFinite::predicting(const Matrix& block, Index start) const {
  const Indexes row{start + placeOf(u_, block)};
  return faultOf(*value, rowsNamed(row) + " with a support vector", row);
}

void requireFinite(const Values& values, Operand u, Operand v) {
  if (values.abs().sum() < kLargestValue) return;
  for (Index i = 0; i < values.size(); ++i) {
    if (std::abs(values[i]) < kLargestValue) continue;
    const auto point = [i](Operand side) -> Array {
      return side.x.row(side.row == Operand::kEachRow ? i : side.row).transpose();
    };
    throw NotFinite(values[i], point(u), point(v));
  }
}

}  // namespace svm
