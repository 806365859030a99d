#include "verify/certificate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sum/precise_sum.h"

namespace svm {
namespace {

/// Each move of the solver rounds Σβ, so a sum need only be right to this part of Σα.
constexpr double kSumSlack = 1e-9;
/// The solver leaves at least a tenth of the tolerance for the error of a sum.
constexpr double kSumShareOfTolerance = 1.0 / 16;

}  // namespace

Certificate::Certificate(const Points& points, Conditions conditions, const Machine& machine, double tube,
                         const KnownSums* known)
    : points_(points),
      conditions_(std::move(conditions)),
      coefficients_(Array::Zero(points.size())),
      bias_(machine.centredBias) {
  for (std::size_t k = 0; k < machine.vectors.size(); ++k)
    coefficients_[machine.vectors[k]] = machine.coefficients[k];
  const Type type = conditions_.type;
  const double used = coefficients_.abs().sum();
  const double allowed = conditions_.nu * conditions_.bounds.sum();
  const double wantedSum = type == Type::OneClassification ? allowed : 0;
  if (!inBox(machine, type == Type::NuClassification ? used / allowed : 1) || !(tube >= 0)) {
    verdict_ = Verdict::OutOfBox;
    return;
  }
  if (!(std::abs(coefficients_.sum() - wantedSum) <= kSumSlack * used) ||
      (type == Type::NuRegression && used > (1 + kSumSlack) * allowed)) {
    verdict_ = Verdict::WrongSum;
    return;
  }

  if (type == Type::NuRegression && used < (1 - kSumSlack) * allowed) violation_ = tube;
  const double mass = (coefficients_.abs() * points.norms()).sum();
  if (type == Type::OneClassification)
    conditions_.tolerance = oneClassTolerance(tolerance(), bias_, roundingFloor(points, mass));
  setRanges(machine, regresses(type) ? tube : 0);
  if (known != nullptr) {
    useKnownSums(*known, machine.vectors.empty() ? -1 : machine.vectors[0], mass);
  } else {
    doubtful_ = allIndexes(points.size());
  }
}

/// `stretch` multiplies the bounds. It comes from Σα, and is no more exact than that.
bool Certificate::inBox(const Machine& machine, double stretch) const {
  const double slack = conditions_.type == Type::NuClassification ? 2 * kSumSlack : 0;
  const bool eitherSign = regresses(conditions_.type);
  bool holds = stretch > 0;
  for (std::size_t k = 0; k < machine.vectors.size(); ++k) {
    const Index row = machine.vectors[k];
    const double beta = machine.coefficients[k];
    const double alpha = eitherSign ? std::abs(beta) : std::copysign(1.0, conditions_.y[row]) * beta;
    const double bound = stretch * conditions_.bounds[row];
    const double least = machine.bounded[k] != 0 ? (1 - slack) * bound : 0;
    holds = holds && alpha > 0 && alpha < kInfinity && alpha >= least && alpha <= (1 + slack) * bound;
  }
  return holds;
}

void Certificate::setRanges(const Machine& machine, double tube) {
  const Array& y = conditions_.y;
  least_.resize(y.size());
  most_.resize(y.size());
  // With no coefficient, f may be anywhere in a regression's tube, or beyond a class's margin.
  forEach({0, y.size()}, [y = y.data(), least = least_.data(), most = most_.data(), near = splat(tube),
                          far = splat(regresses(conditions_.type) ? tube : kInfinity)](auto at) {
    at.store(least, at(y) < 0 ? -far : -near);
    at.store(most, at(y) < 0 ? near : far);
  });
  for (std::size_t k = 0; k < machine.vectors.size(); ++k) {
    const Index row = machine.vectors[k];
    // A coefficient pulls f towards y. At its bound it can pull no harder, so f may fall short.
    const bool pullsUp = machine.coefficients[k] > 0;
    least_[row] = most_[row] = pullsUp ? -tube : tube;
    if (machine.bounded[k] != 0) (pullsUp ? least_ : most_)[row] = pullsUp ? -kInfinity : kInfinity;
  }
}

/// How far rows can be from meeting their conditions, with Σβ·K anywhere between `low` and `high`. It is
/// infinite wherever that may pass the tolerance.
Lanes<double> Certificate::excessAt(auto at, Lanes<double> low, Lanes<double> high) const {
  // Both the exact f and the f that prediction rounds must do. They differ where the bias is huge.
  const Lanes<double> y = at(conditions_.y.data());
  const Lanes<double> below = at(least_.data()) - lesser((bias_ - y) + low, (low + bias_) - y);
  const Lanes<double> above = greater((bias_ - y) + high, (high + bias_) - y) - at(most_.data());
  return ((below <= tolerance()) & (above <= tolerance())) ? greater(below, above) : splat(kInfinity);
}

/// `first` is any point with a coefficient, or −1.
void Certificate::useKnownSums(const KnownSums& known, Index first, double mass) {
  // ν-classification has divided each coefficient by ρ. That, and finding the factor again, rounds them.
  const double factor = first < 0 ? 1 : coefficients_[first] / known.coefficients[first];
  const bool same = (coefficients_ - known.coefficients).abs().sum() == 0;
  constexpr double kSlip = 4 * kRoundoff;
  const bool multiple =
      same || (factor > 0 &&
               ((coefficients_ - factor * known.coefficients).abs() <= kSlip * coefficients_.abs()).all());
  if (!multiple) {
    doubtful_ = allIndexes(points_.size());
    return;
  }
  Array excess(points_.size());
  const double worst = largest({0, excess.size()}, [&, drift = same ? 0 : 2 * kSlip * mass](auto at) {
                         const Lanes<double> error = drift * at(points_.norms().data());
                         const Lanes<double> values = excessAt(at, factor * at(known.low.data()) - error,
                                                               factor * at(known.high.data()) + error);
                         at.store(excess.data(), values);
                         return values < kInfinity ? values : splat(-kInfinity);
                       }).value;
  violation_ = std::max(violation_, worst);
  if (excess.maxCoeff() == kInfinity)
    doubtful_ = indexesWhere(excess.size(), [&](Index row) { return excess[row] == kInfinity; });
}

bool Certificate::step(Budget& budget) {
  for (; verdict_ == Verdict::Pending && !doubtful_.empty(); doubtful_.pop_back()) {
    if (!budget.left()) return false;
    if (!terms_) terms_ = Terms::of(points_, coefficients_);
    const Index row = doubtful_.back();
    const PreciseSum sum = preciseSum(*terms_, points_, row, kSumShareOfTolerance * tolerance());
    budget.spend(sum.work);
    const Lanes<double> value = splat(sum.values[0]);
    violation_ = std::max(violation_,
                          excessAt(At<double, false>{row}, value - sum.errors[0], value + sum.errors[0])[0]);
    if (violation_ > tolerance()) verdict_ = Verdict::Violated;
  }
  if (verdict_ == Verdict::Pending)
    verdict_ = violation_ <= tolerance() ? Verdict::Optimal : Verdict::Violated;
  return true;
}

}  // namespace svm
