#include "kernel/kernels.h"

#include <algorithm>
#include <bit>

#include "kernel/exponential.h"

namespace svm {
namespace {

/// Calls `update(part, copy)` on short parts of `values`, so that the copy lives on the stack.
template <class Update>
void withCopy(Values values, const Update& update) {
  constexpr Index kPart = 256;
  for (Index start = 0; start < values.size(); start += kPart) {
    Values part(values.data() + start, std::min(kPart, values.size() - start));
    const Eigen::Array<double, Eigen::Dynamic, 1, 0, kPart> copy = part;
    update(part, copy);
  }
}

}  // namespace

void Polynomial::operator()(Values s) const {
  s = coef0 + gamma * s;
  const auto power = static_cast<unsigned>(degree);
  withCopy(s, [&](Values& part, const auto& base) {
    for (unsigned bit = std::bit_floor(power) / 2; bit != 0; bit /= 2) {
      if ((power & bit) != 0) {
        part = part.square() * base;
      } else {
        part = part.square();
      }
    }
  });
}

void Polynomial::norms(Values squared) const {
  Polynomial{gamma, std::abs(coef0), degree}(squared);
  squared = squared.sqrt();
}

double Polynomial::error(double s, double slip, double value) const {
  const double base = std::abs(coef0 + gamma * s);
  const double baseError = gamma * (slip + kRoundoff * std::abs(s)) + 2 * kRoundoff * base;
  // To first order, except where the base itself is lost in rounding.
  return base > 1e3 * baseError ? degree * std::abs(value) * (baseError / base)
                                : std::pow(base + baseError, degree);
}

Series Polynomial::series() const {
  Series series{gamma, std::vector<double>(degree + 1)};
  double binomial = 1;
  for (int k = 0; k <= degree; ++k) {
    series.coefficients[k] = binomial * std::pow(coef0, degree - k);
    binomial = binomial * (degree - k) / (k + 1);
  }
  return series;
}

void Radial::operator()(const Values& s) const { exponentiate(s, -gamma); }

void Sigmoid::operator()(Values s) const {
  s = gamma * s + coef0;
  exponentiate(s, 2);
  s = 1 - 2 / (s + 1);
}

double Sigmoid::error(double s, double slip, double value) const {
  const double argument = std::abs(gamma * s + coef0);
  const double argumentError = gamma * (slip + kRoundoff * std::abs(s)) + kRoundoff * argument;
  const bool saturated = argument - argumentError > 20;
  const double slope = argumentError < 1e-3 ? 1.01 * (1 - value * value) : 1;
  return (saturated ? 0 : slope * argumentError) + 6 * kRoundoff;
}

void TruncatedRadial::operator()(const Values& s) const {
  withCopy(s, [&](Values& part, const auto& products) {
    part.setOnes();
    for (int k = degree; k > 0; --k) part = 1 + part * products * (2 * gamma / k);
  });
}

void TruncatedRadial::envelope(Values values, const ConstValues& squaredNorms, double squaredNorm) const {
  values *= (-gamma * (squaredNorms + squaredNorm)).exp();
}

Kernel makeKernel(const Parameters& parameters) {
  const double gamma = parameters.gamma.value_or(1);
  const auto degree = static_cast<int>(parameters.degree);
  switch (parameters.kernel) {
    case KernelType::Linear:
      return Linear{};
    case KernelType::Polynomial:
      return Polynomial{gamma, parameters.coef0, degree};
    case KernelType::Sigmoid:
      return Sigmoid{gamma, parameters.coef0};
    case KernelType::Quadratic:
      return Quadratic{};
    case KernelType::TruncatedRadial:
      return TruncatedRadial{gamma, degree};
    case KernelType::Radial:
      break;
  }
  return Radial{gamma};
}

}  // namespace svm
