#include "kernel/rough_points.h"

#include <cmath>

#include "kernel/exponential.h"

namespace svm {

bool RoughPoints::suit(const Points& points) {
  const RoughForm* form = points.kernel()->rough;
  return form != nullptr && !points.stored() && form->suits(points);
}

RoughPoints::RoughPoints(const Points& points)
    : kernel_(points.kernel()),
      dimension_(points.dimension()),
      table_(points.table()),
      places_(points.places()),
      stored_(points.storedRoughly()) {
  if (stored_) blocks_ = points.blocks();
  if (wide()) return;
  const Matrix& x = points.x();
  x_.resize(x.rows(), byDifferences() ? dimension_ : dimension_ + 2);
  const double root = std::sqrt(kernel_->rough->gamma);
  for (Index i = 0; i < x.size(); ++i) x_(i) = static_cast<float>(root * x(i));
  for (Index i = 0; i < x.rows() && !byDifferences(); ++i) {
    x_(i, dimension_) = ownPart(*kernel_, points.squaredNorms()[i]);
    x_(i, dimension_ + 1) = 1;
  }
}

void RoughPoints::columns(const Indexes& chosen, std::span<float* const> out) const {
  if (stored_) return table_->roughGram->read(places_, blocks_, gather(places_, chosen), out);
  if (wide() && !chosen.empty()) return table_->compute(places_, gather(places_, chosen), out);
  for (std::size_t k = 0; k < chosen.size(); ++k) column(chosen[k], out[k]);
}

void RoughPoints::columns(const Points& other, Index start, Eigen::MatrixXf& out) const {
  if (wide()) return table_->compute(places_, other.asOthers({start, out.cols()}), columnsOf(out));
  const auto part = [this](double squaredNorm) { return ownPart(*kernel_, squaredNorm); };
  Eigen::MatrixXf others(out.cols(), x_.cols());
  others << (std::sqrt(kernel_->rough->gamma) * other.x().middleRows(start, out.cols())).cast<float>(),
      Eigen::VectorXf::Ones(out.cols()), other.squaredNorms().segment(start, out.cols()).unaryExpr(part);
  block({0, size()}, Multiplier<float>(others), out.data());
}

Index RoughPoints::batch(Index j) const {
  const bool known = stored_ && table_->roughGram->missing(blocks_, {&places_[j], 1}).empty();
  return wide() && !known ? table_->batch(true) : 1;
}

double RoughPoints::cost() const {
  return 0.45 + (wide() ? table_->cost(true) : 0.04 * static_cast<double>(x_.cols()));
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
  const Index additions = wide() ? table_->roughAdditions() : dimension_;
  return kernel_->rough->roughRounding(static_cast<double>(additions + 6) * kRoughRoundoff, squaredNorm);
}

}  // namespace svm
