#include "kernel/wide_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/points.h"
#include "kernel/rough_points.h"
#include "transpose.h"

namespace svm {
namespace {

/// Estimated nanoseconds for each byte of a row in a product. A listed entry costs more than a dense one.
constexpr double kCostPerByte = 0.014;
constexpr double kListedCost = 1.4;
/// Nanoseconds from which a product dwarfs the work of choosing it, or of looking it up.
constexpr double kDearProduct = 15;
/// Among few rows, wrong guesses are a large part of the work, and this many lines keep dear products busy.
constexpr Index kLeastBatch = 4;
constexpr Index kFewRowsToGuess = 600;

/// What a product of listed rows costs, as the bytes of a dense cell that would cost the same.
double listedBytes(const RowTable<double>& table) {
  // Making the lists takes as long as this many bytes of products, where an eighth of the columns are needed.
  constexpr double kListing = 900;
  // Storing each finished sum takes as long as this many.
  constexpr double kHandingOver = 70;
  constexpr Index kSample = 300;
  Scatter order(table.size());
  double filled = 0;
  for (Index k = 0; k < kSample; ++k) filled += table.data()[order.next()] != 0 ? 1.0 / kSample : 0;
  return kListedCost * sizeof(double) * filled + kListing / table.rows() + kHandingOver / table.cols();
}

}  // namespace

WideTable::WideTable(Kernel kernel, const Matrix& x, Array squaredNorms, bool byDifferences)
    : kernel_(std::move(kernel)),
      columns_(x.cols()),
      rows_(byRows(x.data(), x.rows(), x.cols(), x.rows())),
      squaredNorms_(std::move(squaredNorms)),
      byDifferences_(byDifferences) {
  if (byDifferences || size() == 0) return;
  const double listed = listedBytes(rows_.table());
  if (listed > sizeof(std::int16_t)) lattice_ = Lattice::of(rows_.table(), columns_);
  // That estimate is too low when few columns are asked for at once, so lists need a clear lead.
  if (!lattice_ && listed < 0.75 * sizeof(double)) rows_.list();
}

void WideTable::keep(bool roughly, const std::vector<Indexes>& classes, double bytes) {
  const auto own = [this](Places rows, Places columns, auto out) { compute(rows, columns, out); };
  if (roughly) {
    roughGram.emplace(classes, bytes, own);
    // They take at most the room of one copy of the rows.
    const auto most = static_cast<Index>(std::sqrt(rows_.table().size()));
    if (cost(false) > kDearProduct)
      recent_.emplace(size(), most,
                      [this](Places rows, Places columns, auto out) { computeAfresh(rows, columns, out); });
  } else {
    gram.emplace(classes, bytes, own);
  }
}

Index WideTable::batch(bool roughly) const {
  if (!rows_.listed() && size() <= kFewRowsToGuess && cost(roughly) > kDearProduct) return kLeastBatch;
  if (lattice_) return 2 * kLeastBatch;
  return (roughly ? WideRows<float>::kBatch : WideRows<double>::kBatch) / (rows_.listed() ? 1 : 2);
}

double WideTable::cost(bool roughly) const {
  const double bytes = lattice_ ? sizeof(std::int16_t) : roughly ? sizeof(float) : sizeof(double);
  const auto rows = static_cast<double>(size());
  return kCostPerByte * bytes * (rows_.listed() ? kListedCost * rows_.entries() / rows : columns_);
}

Index WideTable::roughAdditions() const {
  if (rows_.listed()) return rows_.mostEntries();
  // Each lane has its share of a run, and then the lanes and the runs are added up.
  constexpr Index kWidth = Simd<float>::kWidth;
  const Index runs = (columns_ + kRunLength - 1) / kRunLength;
  return columns_ / runs / kWidth + 2 + kWidth + runs;
}

RowTable<float> WideTable::rounded(const RowTable<double>& points) const {
  const double root = std::sqrt(kernel_->rough->gamma);
  RowTable<float> table(points.rows(), padded<float>(columns_));
  for (Index row = 0; row < table.rows(); ++row) {
    const double* from = &points(row, 0);
    float* to = &table(row, 0);
    std::transform(from, from + columns_, to, [root](double x) { return static_cast<float>(root * x); });
    std::fill(to + columns_, to + table.cols(), 0);
  }
  return table;
}

const WideRows<float>& WideTable::roughRows() {
  if (roughRows_) return *roughRows_;
  roughRows_.emplace(rounded(rows_.table()));
  if (rows_.listed()) roughRows_->list();
  return *roughRows_;
}

Matrix WideTable::coordinates(Places rows) const {
  Matrix x(std::ssize(rows), columns_);
  transpose(x.rows(), x.cols(), [&](Index i) { return line(rows[i]).data; }, x.data(), x.rows());
  return x;
}

Array WideTable::squaredNormsOf(Places rows) const {
  Array chosen(std::ssize(rows));
  for (Index i = 0; i < chosen.size(); ++i) chosen[i] = squaredNorms_[rows[i]];
  return chosen;
}

std::optional<Lattice::Steps> WideTable::stepsOf(const Others& points) const {
  return lattice_ && !points.byDifferences ? lattice_->stepsOf(points.table) : std::nullopt;
}

void WideTable::finish(Places rows, const Array& squaredNorms, bool byDifferences,
                       std::span<double* const> out) const {
  const Array own = squaredNormsOf(rows);
  for (Index k = 0; k < squaredNorms.size(); ++k) {
    if (byDifferences) {
      kernel_->apply({out[k], own.size()});
    } else {
      fromProducts(kernel_, {out[k], own.size()}, {own.data(), own.size()}, squaredNorms[k]);
    }
  }
}

void WideTable::finish(Places rows, const Array& squaredNorms, std::span<float* const> out) const {
  const auto part = [this](double squaredNorm) { return RoughPoints::ownPart(*kernel_, squaredNorm); };
  const Eigen::ArrayXf own = squaredNormsOf(rows).unaryExpr(part);
  for (Index k = 0; k < squaredNorms.size(); ++k) {
    RoughValues values(out[k], own.size());
    values += own + part(squaredNorms[k]);
    kernel_->rough->applyRoughly(values);
  }
}

void WideTable::compute(Places rows, const Others& points, std::span<double* const> out) const {
  if (rows.empty()) return;
  const Indexes all = allIndexes(points.table.rows());
  if (const auto steps = stepsOf(points)) {
    lattice_->multiply(rows, {*steps, all}, out);
  } else {
    rows_.multiply(rows, {points.table, all}, out,
                   points.byDifferences ? Sum::OfSquaredDifferences : Sum::OfProducts);
  }
  finish(rows, points.squaredNorms, points.byDifferences, out);
}

void WideTable::compute(Places rows, const Others& points, std::span<float* const> out) {
  if (rows.empty()) return;
  roughRows().multiply(rows, {rounded(points.table), allIndexes(points.table.rows())}, out);
  finish(rows, points.squaredNorms, out);
}

void WideTable::compute(Places rows, Places columns, std::span<double* const> out) {
  recent_ ? recent_->read(rows, columns, out) : computeAfresh(rows, columns, out);
}

void WideTable::computeAfresh(Places rows, Places columns, std::span<double* const> out) const {
  if (rows.empty()) return;
  if (lattice_) {
    lattice_->multiply(rows, {lattice_->steps, columns}, out);
  } else {
    rows_.multiply(rows, {rows_.table(), columns}, out,
                   byDifferences_ ? Sum::OfSquaredDifferences : Sum::OfProducts);
  }
  finish(rows, squaredNormsOf(columns), byDifferences_, out);
}

void WideTable::compute(Places rows, Places columns, std::span<float* const> out) {
  if (rows.empty()) return;
  if (lattice_) {
    lattice_->multiply(rows, {lattice_->steps, columns}, out, kernel_->rough->gamma);
  } else {
    roughRows().multiply(rows, {roughRows().table(), columns}, out);
  }
  finish(rows, squaredNormsOf(columns), out);
  // A Gaussian's own value is exact.
  for (std::size_t k = 0; k < columns.size() && kernel_->gaussian; ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i) out[k][i] = rows[i] == columns[k] ? 1 : out[k][i];
  }
}

}  // namespace svm
