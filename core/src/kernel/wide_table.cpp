#include "kernel/wide_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/points.h"
#include "kernel/rough_points.h"
#include "transpose.h"

namespace svm {
namespace {

using Sum = WideRows<double>::Sum;

WideRows<double>::Table byRows(const Matrix& x) {
  WideRows<double>::Table table(x.rows(), x.cols());
  transpose(x.cols(), x.rows(), [&](Index c) { return x.col(c).data(); }, table.data());
  return table;
}

}  // namespace

WideTable::WideTable(Kernel kernel, const Matrix& x, Array squaredNorms, bool byDifferences)
    : kernel_(std::move(kernel)),
      rows_(byRows(x)),
      squaredNorms_(std::move(squaredNorms)),
      byDifferences_(byDifferences) {}

void WideTable::keep(bool roughly, const std::vector<Indexes>& classes, double bytes) {
  const auto own = [this](Places rows, Places columns, auto out) { compute(rows, columns, out); };
  if (roughly) {
    roughGram.emplace(classes, bytes, own);
  } else {
    gram.emplace(classes, bytes, own);
  }
}

const WideRows<float>& WideTable::roughRows() {
  const double root = std::sqrt(kernel_->rough->gamma);
  if (!roughRows_) roughRows_.emplace((root * rows_.table()).cast<float>(), root);
  return *roughRows_;
}

Matrix WideTable::coordinates(Places rows) const {
  Matrix x(std::ssize(rows), rows_.table().cols());
  transpose(x.rows(), x.cols(), [&](Index i) { return line(rows[i]).data; }, x.data());
  return x;
}

Array WideTable::squaredNormsOf(Places rows) const {
  Array chosen(std::ssize(rows));
  for (Index i = 0; i < chosen.size(); ++i) chosen[i] = squaredNorms_[rows[i]];
  return chosen;
}

WideTable::Others WideTable::othersOf(Places rows) const {
  std::vector<Line> lines(rows.size());
  std::ranges::transform(rows, lines.begin(), [this](Index row) { return line(row); });
  return {std::move(lines), squaredNormsOf(rows), byDifferences_};
}

void WideTable::compute(Places rows, const Others& points, std::span<double* const> out) const {
  if (rows.empty()) return;
  rows_.multiply(points.lines, rows, out, points.byDifferences ? Sum::OfSquaredDifferences : Sum::OfProducts);
  const Array own = squaredNormsOf(rows);
  for (Index k = 0; k < points.squaredNorms.size(); ++k) {
    if (points.byDifferences) {
      kernel_->apply({out[k], own.size()});
    } else {
      fromProducts(kernel_, {out[k], own.size()}, {own.data(), own.size()}, points.squaredNorms[k]);
    }
  }
}

void WideTable::compute(Places rows, const Others& points, std::span<float* const> out) {
  if (rows.empty()) return;
  roughRows().multiply(points.lines, rows, out);
  const auto part = [this](double squaredNorm) { return RoughPoints::ownPart(*kernel_, squaredNorm); };
  const Eigen::ArrayXf own = squaredNormsOf(rows).unaryExpr(part);
  for (Index k = 0; k < points.squaredNorms.size(); ++k) {
    RoughValues values(out[k], own.size());
    values += own + part(points.squaredNorms[k]);
    kernel_->rough->applyRoughly(values);
  }
}

void WideTable::compute(Places rows, Places columns, std::span<double* const> out) const {
  compute(rows, othersOf(columns), out);
}

void WideTable::compute(Places rows, Places columns, std::span<float* const> out) {
  compute(rows, othersOf(columns), out);
  // A Gaussian's own value is exact.
  for (std::size_t k = 0; k < columns.size() && kernel_->gaussian; ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i) out[k][i] = rows[i] == columns[k] ? 1 : out[k][i];
  }
}

}  // namespace svm
