#include "kernel/rough_points.h"

#include <cmath>

#include "kernel/exponential.h"

namespace svm {
namespace {

void raise(Eigen::Map<Eigen::ArrayXf> bases, int degree) {
  forEach<float>({0, bases.size()}, [values = bases.data(), degree](auto at) {
    const Lanes<float> base = at(values);
    Lanes<float> power = base;
    for (int k = 1; k < degree; ++k) power *= base;
    at.store(values, power);
  });
}

void takeTanh(Eigen::Map<Eigen::ArrayXf> arguments) {
  // From 16 on, tanh is 1 to the last digit.
  forEach<float>({0, arguments.size()}, [values = arguments.data(), most = splat(16.0F)](auto at) {
    at.store(values, lesser(at(values), most));
  });
  exponentiateRoughly(arguments, 2);
  arguments = (arguments - 1) / (arguments + 1);
}

}  // namespace

bool RoughPoints::suit(const Points& points) {
  const double largestArgument = 2e5 / static_cast<double>(points.x().cols() + 6);
  if (const auto* radial = std::get_if<Radial>(&points.kernel()))
    return radial->gamma * points.reach() < (points.x().cols() <= 2 ? 1e6 : largestArgument);
  if (const auto* sigmoid = std::get_if<Sigmoid>(&points.kernel()))
    return sigmoid->gamma * points.reach() + std::abs(sigmoid->coef0) < largestArgument;
  if (!std::holds_alternative<Polynomial>(points.kernel())) return false;
  const double norm = points.norms().maxCoeff();
  return norm > 1e-4 && norm < 1e8;
}

RoughPoints::RoughPoints(const Points& points) : kernel_(points.kernel()) {
  std::visit(
      [this](const auto& kernel) {
        if constexpr (requires { kernel.gamma; }) gamma_ = kernel.gamma;
        if constexpr (requires { kernel.coef0; }) coef0_ = kernel.coef0;
      },
      kernel_);
  const Matrix& x = points.x();
  const bool radial = std::holds_alternative<Radial>(kernel_);
  const bool plane = radial && x.cols() <= 2;
  x_.resize(x.rows(), plane ? x.cols() : x.cols() + 2);
  const double root = std::sqrt(gamma_);
  for (Index i = 0; i < x.size(); ++i) x_(i) = static_cast<float>(root * x(i));
  for (Index i = 0; i < x.rows() && !plane; ++i) {
    const double own = radial ? -gamma_ * points.squaredNorms()[i] : coef0_;
    x_(i, x.cols()) = static_cast<float>(own / 2);
    x_(i, x.cols() + 1) = 1;
  }
}

void RoughPoints::column(Index j, float* out) const {
  if (!byDifferences()) {
    block({0, size()}, Multiplier<float>(partners({j})), out);
    if (std::holds_alternative<Radial>(kernel_)) out[j] = 1;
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
  const Eigen::Map<Eigen::ArrayXf> arguments(values, out.size());
  if (const auto* polynomial = std::get_if<Polynomial>(&kernel_)) return raise(arguments, polynomial->degree);
  if (std::holds_alternative<Sigmoid>(kernel_)) return takeTanh(arguments);
  exponentiateRoughly(arguments, 2);
}

double RoughPoints::rounding(double squaredNorm) const {
  // Rounding a coordinate moves the point, and a Gaussian's slope is under 1 in these units.
  if (byDifferences()) return kRoughRoundoff * (6 + std::sqrt(gamma_ * squaredNorm));
  // A product is out by `slip` times the sum of its terms' sizes, which for a Gaussian's exponent is at most
  // 2γ‖x‖² + 2γ‖x′‖².
  const double slip = static_cast<double>(x_.cols() + 4) * kRoughRoundoff;
  if (const auto* polynomial = std::get_if<Polynomial>(&kernel_))
    return polynomial->degree * (slip + kRoughRoundoff) / 2;
  // The slope of tanh is at most 1, and it halves the exponential's relative error.
  if (std::holds_alternative<Sigmoid>(kernel_))
    return 5 * kRoughRoundoff + slip * (gamma_ * squaredNorm + std::abs(coef0_)) / 2;
  return 5 * kRoughRoundoff + 2 * slip * gamma_ * squaredNorm;
}

}  // namespace svm
