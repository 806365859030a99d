#include "kernel/wide_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/points.h"
#include "kernel/rough_form.h"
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

WideTable::WideTable(Kernel kernel, const Matrix& x, Array squaredNorms, bool byDifferences,
                     const std::vector<Indexes>& classes, double bytes)
    : kernel_(std::move(kernel)),
      rows_(byRows(x)),
      squaredNorms_(std::move(squaredNorms)),
      byDifferences_(byDifferences),
      gram_(classes, bytes, [this](Places rows, Places columns, std::span<double* const> out) {
        compute(rows, columns, out);
      }) {}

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

void WideTable::compute(Places rows, std::span<const Line> points, const Array& squaredNorms,
                        bool byDifferences, std::span<double* const> out) const {
  if (rows.empty()) return;
  rows_.multiply(points, rows, out, byDifferences ? Sum::OfSquaredDifferences : Sum::OfProducts);
  const Array own = squaredNormsOf(rows);
  for (Index k = 0; k < squaredNorms.size(); ++k) {
    if (byDifferences) {
      kernel_->apply({out[k], own.size()});
    } else {
      fromProducts(kernel_, {out[k], own.size()}, {own.data(), own.size()}, squaredNorms[k]);
    }
  }
}

void WideTable::compute(Places rows, Places columns, std::span<double* const> out) const {
  std::vector<Line> points(columns.size());
  std::ranges::transform(columns, points.begin(), [this](Index column) { return line(column); });
  compute(rows, points, squaredNormsOf(columns), byDifferences_, out);
}

}  // namespace svm
