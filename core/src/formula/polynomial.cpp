#include <algorithm>
#include <cmath>

#include "formula/enclosure.h"
#include "formula/program.h"

namespace svm {
namespace {

/// From the constant up. It is empty for what is no polynomial.
using Coefficients = std::vector<double>;

constexpr std::size_t kMostCoefficients = 64;

Coefficients plus(Coefficients a, double factor, const Coefficients& b) {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t k = 0; k < b.size(); ++k) a[k] += factor * b[k];
  return a;
}

Coefficients times(const Coefficients& a, const Coefficients& b) {
  if (a.empty() || a.size() + b.size() > kMostCoefficients) return {};
  Coefficients product(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] += a[i] * b[j];
  }
  return product;
}

Coefficients combine(Operation operation, const Coefficients& a, const Coefficients& b) {
  if (a.empty() || b.empty()) return {};
  if (a.size() == 1 && b.size() == 1) return {enclose(operation, {a[0], a[0]}, {b[0], b[0]}).least};
  if (operation == Operation::Negate) return plus({}, -1, a);
  if (operation == Operation::Add || operation == Operation::Subtract)
    return plus(a, operation == Operation::Add ? 1 : -1, b);
  if (operation == Operation::Multiply) return times(a, b);
  if (operation == Operation::Divide && b.size() == 1) return plus({}, 1 / b[0], a);
  if (operation != Operation::Power || b.size() > 1 || b[0] < 0 || b[0] != std::floor(b[0])) return {};
  Coefficients power{1};
  for (int k = 0; k < b[0] && !power.empty(); ++k) power = times(power, a);
  return power;
}

}  // namespace

std::optional<std::vector<double>> Program::polynomial() const {
  const auto isInnerProduct = [&](const Step& step) {
    if (step.operation != Operation::Sum || step.body.size() != 3) return false;
    const auto [first, second] = std::minmax(steps[step.body[0]].operation, steps[step.body[1]].operation);
    return first == Operation::U && second == Operation::V &&
           steps[step.left].operation == Operation::Multiply;
  };
  std::vector<Coefficients> values(steps.size());
  for (const Index k : order) {
    const Step& step = steps[k];
    if (step.operation == Operation::Number) {
      values[k] = {step.number};
    } else if (isInnerProduct(step)) {
      values[k] = {0, 1};
    } else if (step.left >= 0) {
      values[k] =
          combine(step.operation, values[step.left], values[step.right >= 0 ? step.right : step.left]);
    }
  }
  return values.back().empty() ? std::nullopt : std::optional(values.back());
}

}  // namespace svm
