#include "field/term_painter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/product.h"
#include "lanes.h"
#include "model/scaling.h"
#include "model/transform.h"

namespace svm {
namespace {

constexpr Index kTermNodes = 10;
constexpr Index kBlockSide = 256;
/// The most bend in which nothing can hide between that many nodes: two waves, or a factor of e¹².
constexpr double kGentleBend = 12;
/// Shares of the promised 0.001: one for all the constants, and one for each of a pixel's 5 interpolations.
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
  parts_.resize(kTermNodes * kTermNodes, count);
  const Indexes terms = allIndexes(count);
  for (Index down = 0; down < pixels.cols(); down += kBlockSide) {
    for (Index left = 0; left < pixels.rows(); left += kBlockSide) {
      block_ = {left, top + down, std::min(kBlockSide, pixels.rows() - left),
                std::min(kBlockSide, pixels.cols() - down)};
      sums_.setZero(block_.width, block_.height);
      paint(block_, terms, machine.centredBias * scaling.targetScale + scaling.targetCenter, true);
      pixels.block(left, down, block_.width, block_.height) =
          sums_.unaryExpr([](double f) { return static_cast<float>(std::clamp(f, -3e38, 3e38)); });
    }
  }
}

Eigen::Block<Matrix> TermPainter::sumsOf(const Tile& tile) {
  return sums_.block(tile.left - block_.left, tile.top - block_.top, tile.width, tile.height);
}

void TermPainter::paint(const Tile& tile, const Indexes& terms, double constant, bool alone) {
  if (tile.width <= kTermNodes && tile.height <= kTermNodes) {
    sumsOf(tile) += sum(tile, terms, constant);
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
  }
  rest.insert(rest.end(), gentle.begin(), gentle.end());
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

bool TermPainter::interpolate(const Tile& tile, Indexes& terms, double constant, bool alone) {
  const Rule& across = rules_(tile.width, kTermNodes);
  const Rule& down = rules_(tile.height, kTermNodes);
  Matrix f = sum(tile, terms, constant);
  if (!finite(f)) return false;
  const double rounding = 1e-14 * f.cwiseAbs().maxCoeff();
  const auto error = [&] { return across.tail(f.transpose()) + down.tail(f) + rounding; };
  // The promise is relative where |f| > 1, which only the whole of f can show.
  double allowed = kInterpolationError * (alone ? std::max(1.0, leastSize(f, across, down)) : 1);

  // A few terms usually spoil the sum. They are taken out again, the roughest first.
  Indexes refused;
  Array roughness;
  while (error() > allowed) {
    allowed = kInterpolationError;
    if (roughness.size() == 0) {
      roughness.resize(std::ssize(terms));
      for (Index k = 0; k < roughness.size(); ++k) {
        const double* part = parts_.col(terms[k]).data();
        roughness[k] =
            across.tail(part + f.rows() * (f.cols() / 2), 1) + down.tail(part + f.rows() / 2, f.rows());
      }
    }
    const double limit = roughness.maxCoeff() / 2;
    if (!(limit > 0)) return false;
    for (Index k = 0; k < roughness.size(); ++k) {
      if (roughness[k] <= limit) continue;
      roughness[k] = 0;
      refused.push_back(terms[k]);
      Values(f.data(), f.size()) -= ConstValues(parts_.col(terms[k]).data(), f.size());
    }
  }
  sumsOf(tile) += timesTransposed(across.toPixels, timesTransposed(down.toPixels, f));
  terms = std::move(refused);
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

Matrix TermPainter::sum(const Tile& tile, const Indexes& terms, double constant) {
  const Array& xs = rules_(tile.width, kTermNodes).nodes;
  const Array& ys = rules_(tile.height, kTermNodes).nodes;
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
  for (const Index k : terms) {
    double* part = parts_.col(k).data();
    targets.values(vectors_, machine_->vectors[k], {part, f.size()});
    forEach({0, f.size()}, [part, total = f.data(),
                            weight = machine_->coefficients[k] * model_.scaling.targetScale](auto at) {
      at.store(part, weight * at(part));
      at.store(total, at(total) + at(part));
    });
  }
  return f;
}

}  // namespace svm
