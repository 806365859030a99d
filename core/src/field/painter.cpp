#include "field/painter.h"

#include <algorithm>
#include <cmath>

#include "kernel/product.h"
#include "svm/error.h"

namespace svm {
namespace {

constexpr Index kNodes = 18;
constexpr double kWidestSpan = 5.5;
/// The share of the promised 0.001 that one source of error may take.
constexpr double kAllowance = 2e-4;

}  // namespace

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

  // A polynomial is exact at one more node than its degree.
  const bool polynomial = slice.degree() > 0;
  const Rule& across = rules_(tile.width, polynomial ? slice.degree() + 1 : kNodes);
  const Rule& down = rules_(tile.height, polynomial ? slice.degree() + 1 : kNodes);
  const Matrix f = slice.evaluate(part, corner[0] + x_.step * across.nodes, corner[1] + y_.step * down.nodes);
  if (!finite(f))
    throw Error(ErrorCode::Overflow, "f overflows float64 in a view this far from the training data.");
  if (f.size() == target.size()) {
    target = f.array().max(-3e38).min(3e38).cast<float>();
    return;
  }

  const double allowed = kAllowance * std::max(1.0, leastSize(f, across, down) / unit_);
  const double size = f.cwiseAbs().maxCoeff();
  const double tailAcross = polynomial ? 0 : across.tail(f.transpose());
  const double tailDown = polynomial ? 0 : down.tail(f);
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
  const auto [first, second] = tile.halves(sideways);
  paint(slice, part, first, top, pixels);
  paint(slice, part, second, top, pixels);
}

}  // namespace svm
