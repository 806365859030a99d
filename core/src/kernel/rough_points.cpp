#include "kernel/rough_points.h"

#include <cmath>

#include "kernel/exponential.h"

namespace svm {

bool RoughPoints::suit(const Points& points) {
  const RoughForm* form = points.kernel()->rough;
  return form != nullptr && form->suits(points);
}

RoughPoints::RoughPoints(const Points& points) : kernel_(points.kernel()) {
  const RoughForm& form = *kernel_->rough;
  const Matrix& x = points.x();
  const bool radial = kernel_->gaussian.has_value();
  const bool plane = radial && x.cols() <= 2;
  x_.resize(x.rows(), plane ? x.cols() : x.cols() + 2);
  const double root = std::sqrt(form.gamma);
  for (Index i = 0; i < x.size(); ++i) x_(i) = static_cast<float>(root * x(i));
  for (Index i = 0; i < x.rows() && !plane; ++i) {
    const double own = radial ? -form.gamma * points.squaredNorms()[i] : form.coef0;
    x_(i, x.cols()) = static_cast<float>(own / 2);
    x_(i, x.cols() + 1) = 1;
  }
}

void RoughPoints::column(Index j, float* out) const {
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
  return kernel_->rough->roughRounding(static_cast<double>(x_.cols() + 4) * kRoughRoundoff, squaredNorm);
}

}  // namespace svm
