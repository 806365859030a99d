#include "kernel/rough_points.h"

#include <cmath>

#include "kernel/exponential.h"

namespace svm {

bool RoughPoints::suit(const Points& points) {
  if (const auto* radial = std::get_if<Radial>(&points.kernel())) {
    return radial->gamma * points.reach() <
           (points.x().cols() <= 2 ? 1e6 : 2e5 / static_cast<double>(points.x().cols() + 6));
  }
  if (!std::holds_alternative<Polynomial>(points.kernel())) return false;
  const double norm = points.norms().maxCoeff();
  return norm > 1e-4 && norm < 1e8;
}

RoughPoints::RoughPoints(const Points& points) {
  const Matrix& x = points.x();
  const auto* polynomial = std::get_if<Polynomial>(&points.kernel());
  gamma_ = polynomial != nullptr ? polynomial->gamma : std::get<Radial>(points.kernel()).gamma;
  degree_ = polynomial != nullptr ? polynomial->degree : 0;
  const bool plane = polynomial == nullptr && x.cols() <= 2;
  x_.resize(x.rows(), plane ? x.cols() : x.cols() + 2);
  const double root = std::sqrt(gamma_);
  for (Index i = 0; i < x.size(); ++i) x_(i) = static_cast<float>(root * x(i));
  for (Index i = 0; i < x.rows() && !plane; ++i) {
    const double own = polynomial != nullptr ? polynomial->coef0 : -gamma_ * points.squaredNorms()[i];
    x_(i, x.cols()) = static_cast<float>(own / 2);
    x_(i, x.cols() + 1) = 1;
  }
}

void RoughPoints::column(Index j, float* out) const {
  if (!byDifferences()) {
    block({0, size()}, Multiplier<float>(partners({j})), out);
    if (degree_ == 0) out[j] = 1;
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
  if (degree_ == 0) return exponentiateRoughly({out.data(), out.size()}, 2);
  forEach<float>({0, out.size()}, [values, degree = degree_](auto at) {
    const Lanes<float> base = at(values);
    Lanes<float> power = base;
    for (int k = 1; k < degree; ++k) power *= base;
    at.store(values, power);
  });
}

double RoughPoints::rounding(double squaredNorm) const {
  // Rounding a coordinate moves the point, and a Gaussian's slope is under 1 in these units.
  if (byDifferences()) return kRoughRoundoff * (6 + std::sqrt(gamma_ * squaredNorm));
  // A product is out by `slip` times the sum of its terms' sizes, which for a Gaussian's exponent is at most
  // 2γ‖x‖² + 2γ‖x′‖².
  const double slip = static_cast<double>(x_.cols() + 4) * kRoughRoundoff;
  return degree_ > 0 ? degree_ * (slip + kRoughRoundoff) / 2
                     : 5 * kRoughRoundoff + 2 * slip * gamma_ * squaredNorm;
}

}  // namespace svm
