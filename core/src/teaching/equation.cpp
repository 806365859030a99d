#include "svm/equation.h"

#include <algorithm>
#include <cmath>

#include "model/scaling.h"
#include "model/transform.h"
#include "sum/monomial_sum.h"
#include "svm/teaching.h"
#include "teaching/machine.h"

// Scaling is linear, so the kernel's argument for support vector j is wⱼ·x + tⱼ in the data's own units. By
// the binomial theorem K is then Σₘ dₘ(tⱼ)·(wⱼ·x)ᵐ, and by the multinomial theorem (wⱼ·x)ᵐ is a sum over the
// monomials of order m.

namespace svm {
namespace {

constexpr int kLargestDenominator = 32;
/// The errors of the coefficients largely cancel in f, so their sizes may add up to this many tolerances.
constexpr double kFractionRoom = 4;
constexpr double kCoincidence = 1e-3;

/// Lists every monomial with its coefficient, by extending one a factor at a time.
struct Multiplication {
  Matrix slopes;   ///< wⱼ: one row a support vector.
  Matrix weights;  ///< βⱼ·dₘ(tⱼ): one column an order.
  Array extent;    ///< The largest size of each coordinate, among the support vectors and the mean.
  std::vector<std::vector<Equation::Term>> orders;

  /// `product` is Π wⱼ over `factors`, times the number of their arrangements.
  void extend(Indexes& factors, const Array& product) {
    const Index order = std::ssize(factors);
    orders[order].push_back({factors, (product * weights.col(order).array()).sum()});
    for (Index column = order > 0 ? factors.back() : 0; order + 1 < weights.cols() && column < slopes.cols();
         ++column) {
      factors.push_back(column);
      const double arrangements =
          static_cast<double>(order + 1) / static_cast<double>(std::ranges::count(factors, column));
      extend(factors, product * slopes.col(column).array() * arrangements);
      factors.pop_back();
    }
  }

  /// The most that a term with a coefficient of 1 adds to f among the data.
  [[nodiscard]] double size(const Equation::Term& term) const {
    double product = 1;
    for (const Index column : term.factors) product *= extent[column];
    return product;
  }
};

Multiplication multiplicationOf(const Model& model, const Machine& machine, const Series& series) {
  const Matrix z = applyTransform(model.parameters, gather(model.supportVectors, machine.vectors));
  const Matrix vectors = scaledPoints(model, z);
  const Index orders = series.degree() + 1;
  Multiplication result{vectors, Matrix::Zero(z.rows(), orders),
                        model.scaling.center.abs() + model.scaling.scale};
  result.orders.resize(orders);
  Array offsets = Array::Zero(z.rows());
  for (Index c = 0; c < z.cols(); ++c) {
    result.slopes.col(c) *= series.scale / model.scaling.scale[c];
    offsets -=
        result.slopes.col(c).array() * (model.scaling.center[c] + model.origin[c] * model.scaling.scale[c]);
    if (z.rows() > 0) result.extent[c] = std::max(result.extent[c], z.col(c).cwiseAbs().maxCoeff());
  }
  // Horner's rule, on polynomials in w·x.
  for (Index k = orders - 1; k >= 0; --k) {
    for (Index m = orders - 1; m >= 0; --m) {
      columnOf(result.weights, m) *= offsets;
      if (m > 0) result.weights.col(m) += result.weights.col(m - 1);
    }
    columnOf(result.weights, 0) += series.coefficients[k];
  }
  for (Index j = 0; j < z.rows(); ++j)
    result.weights.row(j) *= machine.coefficients[j] * model.scaling.targetScale;
  return result;
}

}  // namespace

std::optional<Equation> equation(const Model& model, Index machine) {
  const Machine& own = machineAt(model, machine);
  const std::optional<Series> series = makeKernel(model.parameters)->polynomial();
  if (!series || MonomialSum::count(model.origin.size(), series->degree()) > kMaxFeatures)
    return std::nullopt;
  Multiplication multiplication = multiplicationOf(model, own, *series);
  Indexes factors;
  multiplication.extend(factors, Array::Ones(std::ssize(own.vectors)));
  multiplication.orders[0][0].coefficient +=
      own.centredBias * model.scaling.targetScale + model.scaling.targetCenter;

  Equation result;
  for (Index order = series->degree(); order >= 0; --order)
    result.terms.insert(result.terms.end(), multiplication.orders[order].begin(),
                        multiplication.orders[order].end());
  // Each coefficient is known only as well as f is, and a one-class f can be smaller than the tolerance.
  const double unit = classifies(model.parameters.type) || regresses(model.parameters.type)
                          ? 1
                          : std::min(1.0, std::abs(own.bias));
  const double allowed = std::min(model.parameters.tolerance, 1e-3) * model.scaling.targetScale * unit;
  const auto rounded = [](const Equation::Term& term, double denominator) {
    return std::round(term.coefficient * denominator) / denominator;
  };
  for (int denominator = 1; denominator <= kLargestDenominator && !result.denominator; ++denominator) {
    double change = 0;
    for (const Equation::Term& term : result.terms)
      change += std::abs(rounded(term, denominator) - term.coefficient) * multiplication.size(term);
    // How likely arbitrary coefficients would be to come this close, with this denominator or a smaller one.
    double chance = denominator;
    for (const Equation::Term& term : result.terms)
      chance *= std::min(1.0, 2 * denominator * change / multiplication.size(term));
    if (change <= kFractionRoom * allowed && chance < kCoincidence) result.denominator = denominator;
  }
  for (Equation::Term& term : result.terms) {
    if (result.denominator) term.coefficient = rounded(term, *result.denominator);
  }
  const double negligible = allowed / static_cast<double>(result.terms.size());
  std::erase_if(result.terms, [&](const Equation::Term& term) {
    return std::abs(term.coefficient) * multiplication.size(term) <= (result.denominator ? 0 : negligible);
  });
  return result;
}

}  // namespace svm
