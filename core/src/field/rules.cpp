#include "field/rules.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernel/product.h"

namespace svm {
namespace {

/// One row for each t in [−1, 1], one column for each of T₀, T₁, …
Matrix chebyshev(const Array& t, Index count) {
  Matrix values(t.size(), count);
  values.col(0).setOnes();
  values.col(1) = t;
  for (Index k = 2; k < count; ++k)
    values.col(k) = 2 * t * values.col(k - 1).array() - values.col(k - 2).array();
  return values;
}

}  // namespace

double Rule::tail(const Matrix& f) const {
  if (toTail.rows() == 0) return 0;
  const Matrix last = timesTransposed(f, toTail);
  return (last.col(0).array().abs() + last.col(1).array().abs()).maxCoeff();
}

double Rule::tail(const double* values, Index stride) const {
  double total = 0;
  for (Index row = 0; row < toTail.rows(); ++row) {
    double coefficient = 0;
    for (Index k = 0; k < toTail.cols(); ++k) coefficient += toTail(row, k) * values[k * stride];
    total += std::abs(coefficient);
  }
  return total;
}

double leastSize(const Matrix& f, const Rule& across, const Rule& down) {
  const double least = f.minCoeff();
  const double most = f.maxCoeff();
  return std::max(0.0, std::abs(most + least) - across.spread * down.spread * (most - least)) / 2;
}

const Rule& Rules::operator()(Index pixels, Index nodes) {
  const auto [found, fresh] = rules_.try_emplace({pixels, nodes});
  Rule& rule = found->second;
  if (!fresh) return rule;

  const auto last = static_cast<double>(pixels - 1);
  if (pixels <= nodes) {
    rule.nodes = Array::LinSpaced(pixels, 0, last);
    rule.toPixels.setIdentity(pixels, pixels);
    rule.toTail.resize(0, pixels);
  } else {
    const auto size = static_cast<double>(nodes);
    const Array roots = (Array::LinSpaced(nodes, 0.5, size - 0.5) * (std::numbers::pi / size)).cos();
    Matrix toCoefficients = chebyshev(roots, nodes) * (2 / size);
    toCoefficients.col(0) /= 2;
    rule.nodes = (roots + 1) * (last / 2);
    rule.toPixels = timesTransposed(chebyshev(Array::LinSpaced(pixels, -1, 1), nodes), toCoefficients);
    rule.toTail = toCoefficients.rightCols(2).transpose();
    rule.spread = 1 + 2 / std::numbers::pi * std::log(size);
  }
  rule.toPixelsQuickly = rule.toPixels.cast<float>();
  return rule;
}

}  // namespace svm
