#include "training/hull_test.h"

#include <cmath>
#include <utility>

#include "sum/precise_sum.h"

namespace svm {
namespace {

/// The witness itself was computed in float64, so its norm may be a few times the rounding of this check.
constexpr double kRoundingAllowed = 8;
/// A condition with less than this part outside the span of the others depends on them.
constexpr double kDependent = 1e-13;
/// The exact dependence must keep this much of some coefficient, and may turn none by more than rounding.
constexpr double kLeastKept = 0.1;
constexpr double kMostTurned = 1e-9;

double length(const Array& vector) { return std::sqrt(vector.square().sum()); }

}  // namespace

HullTest::HullTest(const Points& points, const Array& coefficients)
    : witness_(Terms::of(points, coefficients)),
      weights_(gather(coefficients, nonZero(coefficients))),
      conditionsLeft_(points.kernel()->linear() ? points.dimension() + 1 : 0),
      factors_(Array::Ones(weights_.size())) {}

std::optional<bool> HullTest::step(Budget& budget) {
  while (rows_ < weights_.size()) {
    if (!budget.left()) return std::nullopt;
    addKernelRow(budget);
  }
  if (rows_ == 0 || !(squaredNorm_ <= kRoundingAllowed * rounding_)) return false;
  while (conditionsLeft_ > 0 && factors_.maxCoeff() > kLeastKept) {
    if (!budget.left()) return std::nullopt;
    addCondition(budget);
  }
  return factors_.maxCoeff() > kLeastKept &&
         (factors_ * weights_.abs()).minCoeff() > -kMostTurned * weights_.abs().maxCoeff();
}

std::optional<double> HullTest::negativeNorm() const {
  // The rounding of a formula's own steps is not in `rounding_`, and this leaves it ample room.
  constexpr double kFormulaRoom = 1e6;
  return squaredNorm_ < -kFormulaRoom * rounding_ ? std::optional(squaredNorm_) : std::nullopt;
}

void HullTest::addKernelRow(Budget& budget) {
  const PreciseSum sum = preciseSum(witness_, witness_.sources, rows_);
  squaredNorm_ += weights_[rows_] * sum.values[0];
  rounding_ += std::abs(weights_[rows_]) * sum.errors[0];
  ++rows_;
  budget.spend(sum.work);
}

void HullTest::addCondition(Budget& budget) {
  const Matrix& x = witness_.sources.x();
  Array condition = weights_;
  if (--conditionsLeft_ < x.cols()) condition *= x.col(conditionsLeft_).array();
  const double before = length(condition);
  // A second pass removes what rounding left of the first.
  for (int pass = 0; pass < 2 && before > 0; ++pass) {
    for (const Array& axis : axes_) condition -= axis * (axis * condition).sum();
    budget.spend(static_cast<double>(axes_.size()) * static_cast<double>(10 + condition.size()) / 2);
  }
  const double after = length(condition);
  if (!(after > kDependent * before)) return;
  condition /= after;
  factors_ -= condition * (condition * factors_).sum();
  axes_.push_back(std::move(condition));
}

}  // namespace svm
