#include "model/transform.h"

#include <cmath>
#include <utility>

#include "checks.h"
#include "formula/evaluator.h"

namespace svm {

double gammaOf(const Parameters& parameters, Index columns) {
  return parameters.gamma.value_or(1 / static_cast<double>(coordinatesOf(parameters, columns)));
}

Matrix applyTransform(const Parameters& parameters, Matrix x) {
  if (parameters.transform.empty()) return x;
  Matrix z(x.rows(), std::ssize(parameters.transform));
  for (Index c = 0; c < z.cols(); ++c)
    Evaluator(Program(parameters.transform[c], parameters))({x}, {x}, columnOf(z, c));
  return z;
}

Matrix checkedTransform(const Parameters& parameters, Matrix x, Index firstRow) {
  if (parameters.transform.empty()) return x;
  Matrix z = applyTransform(parameters, std::move(x));
  for (Index c = 0; c < z.cols(); ++c) {
    if (finite(z.col(c))) continue;
    Indexes rows = indexesWhere(z.rows(), [&](Index row) { return !std::isfinite(z(row, c)); });
    const double value = z(rows[0], c);
    for (Index& row : rows) row += firstRow;
    throw Error(std::isnan(value) ? ErrorCode::InvalidInput : ErrorCode::Overflow,
                "transform[" + std::to_string(c) + "] gives " + text(value) + " for " + rowsNamed(rows) +
                    ", but every coordinate must be finite.",
                rows)
        .about("transform", value, "finite at every point");
  }
  return z;
}

std::shared_ptr<const Matrix> takeMatrix(Matrix& x, const Parameters& parameters) {
  if (parameters.kernel != KernelType::Precomputed) return nullptr;
  Matrix numbers(x.rows(), 1);
  for (Index row = 0; row < x.rows(); ++row) numbers(row) = static_cast<double>(row);
  return std::make_shared<const Matrix>(std::exchange(x, std::move(numbers)));
}

}  // namespace svm
