#include "field/term_painter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/product.h"
#include "model/scaling.h"
#include "model/transform.h"

namespace svm {
namespace {

constexpr Index kTermNodes = 10;
constexpr Index kBlockSide = 256;
/// The most bend in which nothing can hide between that many nodes: two waves, or a factor of e¹².
constexpr double kGentleBend = 12;
/// Shares of the promised 0.001: for all the constants together, and for each of a pixel's five
/// interpolations.
constexpr double kConstantError = 2e-4;
constexpr double kInterpolationError = 1.2e-4;

}  // namespace

TermPainter::TermPainter(const Model& model, PixelGrid grid)
    : model_(model), grid_(std::move(grid)), vectors_(kernelPoints(model, model.supportVectors)) {
  for (const Formula& formula : model.parameters.transform)
    transform_.emplace_back(formula, model.parameters);
}

void TermPainter::paint(const Machine& machine, Index top, Eigen::Map<Eigen::MatrixXf> pixels) {
  machine_ = &machine;
  const Scaling& scaling = model_.scaling;
  const Index count = std::ssize(machine.coefficients);
  flat_ = 2 * kConstantError /
          (ConstValues(machine.coefficients.data(), count).abs().sum() * scaling.targetScale);
  const Indexes terms = indexesWhere(count, [](Index) { return true; });
  for (Index row = 0; row < pixels.cols(); row += kBlockSide) {
    for (Index left = 0; left < pixels.rows(); left += kBlockSide) {
      block_ = {left, top + row, std::min(kBlockSide, pixels.rows() - left),
                std::min(kBlockSide, pixels.cols() - row)};
      sums_.setZero(block_.width, block_.height);
      paint(block_, terms, machine.centredBias * scaling.targetScale + scaling.targetCenter, true);
      pixels.block(left, row, block_.width, block_.height) =
          sums_.unaryExpr([](double f) { return static_cast<float>(std::clamp(f, -3e38, 3e38)); });
    }
  }
}

Eigen::Block<Matrix> TermPainter::sumsOf(const Tile& tile) {
  return sums_.block(tile.left - block_.left, tile.top - block_.top, tile.width, tile.height);
}

void TermPainter::paint(const Tile& tile, const Indexes& terms, double constant, bool alone) {
  if (tile.width <= kTermNodes && tile.height <= kTermNodes) {
    sumsOf(tile) += sum(tile, rules_(tile.width, kTermNodes).nodes, rules_(tile.height, kTermNodes).nodes,
                        terms, constant);
    return;
  }
  const std::vector<Enclosure> box = boxOf(tile);
  Indexes gentle;
  Indexes rest;
  for (const Index k : terms) {
    const Enclosure term = vectors_.kernel()->enclosure(box, {vectors_.x(), machine_->vectors[k]}, 0);
    if (term.width() < flat_) {
      constant += machine_->coefficients[k] * model_.scaling.targetScale * (term.least + term.most) / 2;
    } else {
      (term.bend <= kGentleBend ? gentle : rest).push_back(k);
    }
  }
  if (!gentle.empty() && interpolate(tile, gentle, constant, alone && rest.empty())) {
    constant = 0;
    alone = false;
  } else {
    rest.insert(rest.end(), gentle.begin(), gentle.end());
  }
  if (rest.empty()) {
    if (constant != 0) sumsOf(tile).array() += constant;
    return;
  }
  const auto split = [](const Tile& whole, bool sideways, const auto& use) {
    if ((sideways ? whole.width : whole.height) <= kTermNodes) return use(whole);
    use(whole.halves(sideways).first);
    use(whole.halves(sideways).second);
  };
  split(tile, true, [&](const Tile& half) {
    split(half, false, [&](const Tile& quarter) { paint(quarter, rest, constant, alone); });
  });
}

bool TermPainter::interpolate(const Tile& tile, const Indexes& terms, double constant, bool alone) {
  const Rule& across = rules_(tile.width, kTermNodes);
  const Rule& down = rules_(tile.height, kTermNodes);
  const Matrix f = sum(tile, across.nodes, down.nodes, terms, constant);
  if (!finite(f)) return false;
  // The promise is relative where |f| > 1, which only the whole of f can show.
  const double allowed = kInterpolationError * (alone ? std::max(1.0, leastSize(f, across, down)) : 1);
  if (across.tail(f.transpose()) + down.tail(f) + 1e-14 * f.cwiseAbs().maxCoeff() > allowed) return false;
  sumsOf(tile) += timesTransposed(across.toPixels, timesTransposed(down.toPixels, f));
  return true;
}

std::vector<Enclosure> TermPainter::boxOf(const Tile& tile) const {
  std::vector<Enclosure> x(grid_.corner.size());
  for (Index c = 0; c < std::ssize(x); ++c) {
    const double corner = grid_.corner[c] + static_cast<double>(tile.left) * grid_.across[c] +
                          static_cast<double>(tile.top) * grid_.down[c];
    const double across = static_cast<double>(tile.width - 1) * grid_.across[c];
    const double down = static_cast<double>(tile.height - 1) * grid_.down[c];
    x[c] = {corner + std::min(across, 0.0) + std::min(down, 0.0),
            corner + std::max(across, 0.0) + std::max(down, 0.0)};
  }
  std::vector<Enclosure> box(model_.origin.size());
  for (Index c = 0; c < std::ssize(box); ++c) {
    box[c] = transform_.empty() ? x[c] : enclose(transform_[c], x, {vectors_.x()});
    for (double* end : {&box[c].least, &box[c].most})
      *end = (*end - model_.scaling.center[c]) / model_.scaling.scale[c] - model_.origin[c];
  }
  return box;
}

Matrix TermPainter::sum(const Tile& tile, const Array& xs, const Array& ys, const Indexes& terms,
                        double constant) const {
  Matrix nodes(xs.size() * ys.size(), grid_.corner.size());
  for (Index c = 0; c < nodes.cols(); ++c) {
    for (Index j = 0; j < ys.size(); ++j) {
      const double start = grid_.corner[c] + (static_cast<double>(tile.top) + ys[j]) * grid_.down[c];
      Values(&nodes(j * xs.size(), c), xs.size()) =
          start + (static_cast<double>(tile.left) + xs) * grid_.across[c];
    }
  }
  const Points targets(vectors_.kernel(),
                       scaledPoints(model_, applyTransform(model_.parameters, std::move(nodes))));
  Matrix f = Matrix::Constant(xs.size(), ys.size(), constant);
  Array values(f.size());
  for (const Index k : terms) {
    targets.values(vectors_, machine_->vectors[k], valuesOf(values));
    Values(f.data(), f.size()) += (machine_->coefficients[k] * model_.scaling.targetScale) * values;
  }
  return f;
}

}  // namespace svm
