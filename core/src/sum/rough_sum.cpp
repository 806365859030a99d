#include "sum/rough_sum.h"

#include <algorithm>
#include <limits>

#include "kernel/exponential.h"
#include "kernel/product.h"

namespace svm {
namespace {

constexpr double kSingleRoundoff = std::numeric_limits<float>::epsilon() / 2;
constexpr Index kSourcesTogether = 32;

/// Rows (√γ·x, own, other), where own is the point's −γ‖x‖²/2, or coef0, and other is 1.
/// Sources and targets have those two in opposite orders, so that their product adds both in.
Eigen::MatrixXf augmented(const Points& points, bool source) {
  const Matrix& x = points.x();
  const auto* radial = std::get_if<Radial>(&points.kernel());
  const auto* polynomial = std::get_if<Polynomial>(&points.kernel());
  const double gamma = radial != nullptr ? radial->gamma : polynomial->gamma;
  Eigen::MatrixXf rows(x.rows(), x.cols() + 2);
  const double root = std::sqrt(gamma);
  for (Index i = 0; i < x.size(); ++i) rows(i) = static_cast<float>(root * x(i));
  for (Index i = 0; i < x.rows(); ++i) {
    const double own = radial != nullptr ? -gamma * points.squaredNorms()[i] : polynomial->coef0;
    rows(i, x.cols() + (source ? 0 : 1)) = static_cast<float>(own / 2);
    rows(i, x.cols() + (source ? 1 : 0)) = 1;
  }
  return rows;
}

}  // namespace

bool RoughSum::suits(const Points& points) {
  if (points.x().cols() < 3) return false;
  if (const auto* radial = std::get_if<Radial>(&points.kernel())) return radial->gamma * points.reach() < 1e4;
  // Far from float32's overflow and underflow.
  const double norm = points.norms().maxCoeff();
  return std::holds_alternative<Polynomial>(points.kernel()) && norm > 1e-4 && norm < 1e8;
}

RoughSum::RoughSum(const Terms& terms)
    : sources_(augmented(terms.sources, true)), weights_(terms.sources.size()), mass_(terms.mass()) {
  for (const auto& [source, function, weight] : terms.terms)
    weights_[source] = static_cast<float>(weight / mass_);
}

void RoughSum::evaluate(const Points& targets, Array& values, Array& errors) const {
  const Eigen::MatrixXf rows = augmented(targets, false);
  const auto* radial = std::get_if<Radial>(&targets.kernel());
  const int degree = radial != nullptr ? 1 : std::get<Polynomial>(targets.kernel()).degree;
  values.setZero(targets.size());
  Eigen::MatrixXf block(targets.size(), kSourcesTogether);
  Eigen::ArrayXXf base;
  Eigen::VectorXf part(targets.size());
  for (Index start = 0; start < sources_.rows(); start += kSourcesTogether) {
    const Index count = std::min(kSourcesTogether, sources_.rows() - start);
    block.resize(Eigen::NoChange, count);
    multiplyTransposed(rows, sources_.middleRows(start, count), block);
    if (radial != nullptr) exponentiateRoughly({block.data(), block.size()}, 2);
    if (degree > 1) base = block;
    for (int k = 1; k < degree; ++k) block.array() *= base;
    multiplyTransposed(block, Eigen::Map<const Eigen::MatrixXf>(&weights_[start], 1, count), part);
    for (Index i = 0; i < values.size(); ++i) values[i] += part[i];
  }
  values *= mass_;

  // The product is out by `slip` times the sum of its terms' sizes. For a Gaussian's exponent that sum is
  // γ(‖x‖ + ‖x′‖)², and γ(‖x‖ + ‖x′‖)²·K ≤ 8γ‖x‖² + 1 wherever x′ lies.
  const double slip = static_cast<double>(rows.cols() + 4) * kSingleRoundoff;
  const double summing = (kSourcesTogether + 16 + degree) * kSingleRoundoff;
  if (radial != nullptr) {
    errors = mass_ * (summing + slip * (1 + 8 * radial->gamma * targets.squaredNorms()));
  } else {
    errors = mass_ * ((summing + degree * slip) * targets.norms() + 1e-12);
  }
}

}  // namespace svm
