#include "kernel/rough_points.h"

#include <cmath>

#include "kernel/exponential.h"
#include "kernel/wide_table.h"

namespace svm {

bool RoughPoints::suit(const Points& points) {
  const RoughForm* form = points.kernel()->rough;
  return form != nullptr && !points.stored() && form->suits(points);
}

RoughPoints::RoughPoints(const Points& points)
    : kernel_(points.kernel()),
      dimension_(points.dimension()),
      table_(points.table()),
      places_(points.places()) {
  const Index held = wide() ? 0 : dimension_;
  x_.resize(points.size(), byDifferences() ? held : held + 2);
  if (!wide()) {
    const double root = std::sqrt(kernel_->rough->gamma);
    const Matrix& x = points.x();
    for (Index i = 0; i < x.size(); ++i) x_(i) = static_cast<float>(root * x(i));
  }
  for (Index i = 0; i < size() && !byDifferences(); ++i) {
    x_(i, held) = ownPart(points.squaredNorms()[i]);
    x_(i, held + 1) = 1;
  }
}

float RoughPoints::ownPart(double squaredNorm) const {
  const RoughForm& form = *kernel_->rough;
  return static_cast<float>((kernel_->gaussian ? -form.gamma * squaredNorm : form.coef0) / 2);
}

void RoughPoints::wideColumns(std::span<const Line> points, std::span<const float> parts,
                              std::span<float* const> out) const {
  table_->roughRows().multiply(points, places_, out);
  for (std::size_t k = 0; k < points.size(); ++k) {
    RoughValues values(out[k], size());
    values += x_.col(0).array() + parts[k];
    kernel_->rough->applyRoughly(values);
  }
}

void RoughPoints::columns(const Indexes& chosen, std::span<float* const> out) const {
  std::vector<Line> points;
  std::vector<float> parts;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    if (!wide()) {
      column(chosen[k], out[k]);
      continue;
    }
    points.push_back(table_->line(places_[chosen[k]]));
    parts.push_back(x_(chosen[k], 0));
  }
  if (points.empty()) return;
  wideColumns(points, parts, out);
  for (std::size_t k = 0; k < chosen.size() && kernel_->gaussian; ++k) out[k][chosen[k]] = 1;
}

void RoughPoints::columns(const Points& other, Index start, Eigen::MatrixXf& out) const {
  std::vector<Line> points;
  std::vector<float> parts;
  for (Index j = start; j < start + out.cols(); ++j) {
    points.push_back(other.line(j));
    parts.push_back(ownPart(other.squaredNorms()[j]));
  }
  if (wide()) return wideColumns(points, parts, columnsOf(out));
  Eigen::MatrixXf others(out.cols(), x_.cols());
  others << (std::sqrt(kernel_->rough->gamma) * other.x().middleRows(start, out.cols())).cast<float>(),
      Eigen::VectorXf::Ones(out.cols()), Eigen::Map<const Eigen::VectorXf>(parts.data(), out.cols());
  block({0, size()}, Multiplier<float>(others), out.data());
}

Index RoughPoints::batch(Index /*j*/) const { return wide() ? WideRows<float>::kBatch : 1; }

double RoughPoints::cost() const {
  return 0.45 + (wide() ? table_->rows().cost() / 2 : 0.04 * static_cast<double>(x_.cols()));
}

void RoughPoints::column(Index j, float* out) const {
  if (wide()) return columns({j}, std::array{out});
  if (!byDifferences()) {
    block({0, size()}, Multiplier<float>(partners({j})), out);
    if (kernel_->gaussian) out[j] = 1;
    return;
  }
  // A single column counts twice, at half the rate.
  const Index last = x_.cols() - 1;
  forEach<float>({0, size()},
                 [first = x_.data(), second = &x_(0, last), a = x_(j, 0), b = x_(j, last), out](auto at) {
                   at.store(out, (at(first) - a) * (at(first) - a) + (at(second) - b) * (at(second) - b));
                 });
  exponentiateRoughly({out, size()}, last == 0 ? -0.5F : -1);
}

Eigen::MatrixXf RoughPoints::partners(const Indexes& chosen) const {
  const Index last = x_.cols() - 1;
  Eigen::MatrixXf others(std::ssize(chosen), x_.cols());
  for (Index k = 0; k < others.rows(); ++k) {
    for (Index c = 0; c <= last; ++c) others(k, c) = x_(chosen[k], c);
    std::swap(others(k, last - 1), others(k, last));
  }
  return others;
}

void RoughPoints::block(Group rows, const Multiplier<float>& partners, float* values) const {
  Eigen::Map<Eigen::MatrixXf> out(values, rows.size, partners.rows());
  partners(x_.middleRows(rows.start, rows.size), out);
  kernel_->rough->applyRoughly({values, out.size()});
}

double RoughPoints::rounding(double squaredNorm) const {
  // Rounding a coordinate moves the point, and a Gaussian's slope is under 1 in these units.
  if (byDifferences()) return kRoughRoundoff * (6 + std::sqrt(kernel_->rough->gamma * squaredNorm));
  return kernel_->rough->roughRounding(static_cast<double>(dimension_ + 6) * kRoughRoundoff, squaredNorm);
}

}  // namespace svm
