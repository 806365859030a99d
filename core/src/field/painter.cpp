#include "field/painter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernel/product.h"
#include "svm/error.h"

namespace svm {
namespace {

constexpr Index kNodes = 18;
constexpr double kWidestSpan = 5.5;
/// The share of the promised 0.001 that one source of error may take.
constexpr double kAllowance = 2e-4;

/// One row for each t in [−1, 1], one column for each of T₀, T₁, …
Matrix chebyshev(const Array& t, Index count) {
  Matrix values(t.size(), count);
  values.col(0).setOnes();
  values.col(1) = t;
  for (Index k = 2; k < count; ++k)
    values.col(k) = 2 * t * values.col(k - 1).array() - values.col(k - 2).array();
  return values;
}

/// The largest size of the last coefficients, over the rows of f.
double tail(const Matrix& f, const Matrix& toTail) {
  if (toTail.rows() == 0) return 0;
  const Matrix last = timesTransposed(f, toTail);
  return (last.col(0).array().abs() + last.col(1).array().abs()).maxCoeff();
}

}  // namespace

const Painter::Rule& Painter::rule(Index pixels, Index degree) {
  const Index count = degree > 0 ? degree + 1 : kNodes;
  const auto [found, fresh] = rules_.try_emplace({pixels, count});
  Rule& rule = found->second;
  if (!fresh) return rule;

  const auto last = static_cast<double>(pixels - 1);
  if (pixels <= count) {
    rule.nodes = Array::LinSpaced(pixels, 0, last);
    rule.toPixels.setIdentity(pixels, pixels);
    rule.toTail.resize(0, pixels);
  } else {
    const auto size = static_cast<double>(count);
    const Array roots = (Array::LinSpaced(count, 0.5, size - 0.5) * (std::numbers::pi / size)).cos();
    Matrix toCoefficients = chebyshev(roots, count) * (2 / size);
    toCoefficients.col(0) /= 2;
    rule.nodes = (roots + 1) * (last / 2);
    rule.toPixels = timesTransposed(chebyshev(Array::LinSpaced(pixels, -1, 1), count), toCoefficients);
    rule.toTail = toCoefficients.rightCols(degree > 0 ? 0 : 2).transpose();
  }
  rule.toPixelsQuickly = rule.toPixels.cast<float>();
  return rule;
}

void Painter::paint(const Slice& slice, Index top, Pixels pixels) {
  paint(slice, slice.whole(), {0, top, pixels.rows(), pixels.cols()}, top, pixels);
}

void Painter::paint(const Slice& slice, const Slice::Part& outer, const Tile& tile, Index top,
                    Pixels& pixels) {
  auto target = pixels.block(tile.left, tile.top - top, tile.width, tile.height);
  const Eigen::Array2d corner(x_.at(static_cast<double>(tile.left)), y_.at(static_cast<double>(tile.top)));
  const Eigen::Array2d half(x_.step * static_cast<double>(tile.width - 1) / 2,
                            y_.step * static_cast<double>(tile.height - 1) / 2);
  const Slice::Part part = slice.within(outer, {corner + half, half.abs()});
  if (part.terms.empty()) {
    target.setConstant(static_cast<float>(part.constant));
    return;
  }
  const bool wide = tile.width > kNodes && part.span[0] > kWidestSpan;
  const bool tall = tile.height > kNodes && part.span[1] > kWidestSpan;
  if (wide || tall) return halve(slice, part, tile, wide, top, pixels);

  const Rule& across = rule(tile.width, slice.degree());
  const Rule& down = rule(tile.height, slice.degree());
  const Matrix f = slice.evaluate(part, corner[0] + x_.step * across.nodes, corner[1] + y_.step * down.nodes);
  if (!finite(f))
    throw Error(ErrorCode::Overflow, "f overflows float64 in a view this far from the training data.");
  if (f.size() == target.size()) {
    target = f.array().max(-3e38).min(3e38).cast<float>();
    return;
  }

  // The promise is relative where |f| > 1. Between the nodes, f can pass their range by less than that range.
  const double least = f.minCoeff();
  const double most = f.maxCoeff();
  const double allowed = kAllowance * std::max({1.0, 2 * least - most, least - 2 * most});
  const double size = std::max(most, -least);
  const double tailAcross = tail(f.transpose(), across.toTail);
  const double tailDown = tail(f, down.toTail);
  if (std::max(tailAcross, tailDown) > allowed)
    return halve(slice, part, tile, tailAcross > tailDown, top, pixels);
  if (1e-14 * size > allowed || size > 1e37)
    return halve(slice, part, tile, tile.width >= tile.height, top, pixels);

  const Matrix rows = timesTransposed(down.toPixels, f);
  if (5e-7 * size <= allowed)
    return multiplyTransposed(across.toPixelsQuickly, Eigen::MatrixXf(rows.cast<float>()), target);
  Matrix exact;
  for (Index row = 0; row < tile.height; row += exact.cols()) {
    exact.resize(tile.width, std::min<Index>(4, tile.height - row));
    multiplyTransposed(across.toPixels, rows.middleRows(row, exact.cols()), exact);
    target.middleCols(row, exact.cols()) = exact.cast<float>();
  }
}

void Painter::halve(const Slice& slice, const Slice::Part& part, const Tile& tile, bool sideways, Index top,
                    Pixels& pixels) {
  Tile first = tile;
  Tile second = tile;
  if (sideways) {
    first.width /= 2;
    second.left += first.width;
    second.width -= first.width;
  } else {
    first.height /= 2;
    second.top += first.height;
    second.height -= first.height;
  }
  paint(slice, part, first, top, pixels);
  paint(slice, part, second, top, pixels);
}

}  // namespace svm
