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
  least_.setConstant(y.size(), -tube);
  most_.setConstant(y.size(), tube);
  for (Index row = 0; row < y.size() && !regresses(conditions_.type); ++row) {
    least_[row] = y[row] < 0 ? -kInfinity : 0;
    most_[row] = y[row] < 0 ? 0 : kInfinity;
  }
  for (std::size_t k = 0; k < machine.vectors.size(); ++k) {
    const Index row = machine.vectors[k];
    // A coefficient pulls f towards y. At its bound it can pull no harder, so f may fall short.
    const bool pullsUp = machine.coefficients[k] > 0;
    least_[row] = most_[row] = pullsUp ? -tube : tube;
    if (machine.bounded[k] != 0) (pullsUp ? least_ : most_)[row] = pullsUp ? -kInfinity : kInfinity;
  }
  // A row whose bound is 0 has no say.
  for (Index row = 0; row < y.size(); ++row) {
    if (conditions_.bounds[row] != 0) continue;
    least_[row] = -kInfinity;
    most_[row] = kInfinity;
  }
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
  const double drift = same ? 0 : 2 * kSlip * mass;
  const Array& norms = points_.norms();
  doubtful_ = indexesWhere(points_.size(), [&](Index row) {
    const double error = drift * norms[row];
    return !multiple || !settles(row, factor * known.low[row] - error, factor * known.high[row] + error);
  });
}

/// Whether a row meets its condition for every Σβ·K between `low` and `high`.
bool Certificate::settles(Index row, double low, double high) {
  // Both the exact f and the f that prediction rounds must do. They differ where the bias is huge.
  const double y = conditions_.y[row];
  const double below = least_[row] - std::min((bias_ - y) + low, (low + bias_) - y);
  const double above = std::max((bias_ - y) + high, (high + bias_) - y) - most_[row];
  if (!(below <= tolerance() && above <= tolerance())) return false;
  violation_ = std::max(violation_, std::max(below, above));
  return true;
}

bool Certificate::step(Budget& budget) {
  for (; verdict_ == Verdict::Pending && !doubtful_.empty(); doubtful_.pop_back()) {
    if (!budget.left()) return false;
    if (!terms_) terms_ = Terms::of(points_, coefficients_);
    const Index row = doubtful_.back();
    const PreciseSum sum = preciseSum(*terms_, points_, row, kSumShareOfTolerance * tolerance());
    budget.spend(sum.work);
    if (!settles(row, sum.values[0] - sum.errors[0], sum.values[0] + sum.errors[0]))
      verdict_ = Verdict::Violated;
  }
  if (verdict_ == Verdict::Pending)
    verdict_ = violation_ <= tolerance() ? Verdict::Optimal : Verdict::Violated;
  return true;
}

}  // namespace svm
