#include "solver/policy.h"

#include <algorithm>
#include <cmath>

#include "solver/thresholds.h"
#include "solver/work.h"
#include "verify/conditions.h"

namespace svm {
namespace {

/// Few features allow only as few free variables, which suits pivoting from the start.
bool fewFeatures(const Points& points) {
  return points.dimension() <= kFewColumns && points.kernel()->definite && !points.kernel()->strictlyDefinite;
}

}  // namespace

Policy::Policy(const Points& points, const Problem& problem, Residuals& residuals,
               const SolverSettings& settings, bool float32)
    : points_(points),
      problem_(problem),
      residuals_(residuals),
      settings_(settings),
      float32_(float32),
      phase_(settings.warm || settings.smoOnly ? Phase::Final : Phase::Coarse),
      goal_(settings.share * settings.tolerance),
      pivotBelow_(!settings.smoOnly && (settings.warm || fewFeatures(points)) ? kPivotFirstBelow : 0) {}

/// Σα·norm, to which rounding errors are proportional. Only for problems with one variable a point.
double Policy::mass() const { return (residuals_.variables().beta.abs() * points_.norms()).sum(); }

double Policy::goalAt(const Levels& levels) const {
  double tolerance = settings_.tolerance;
  if (problem_.rho == Problem::Rho::Divisor) tolerance *= std::max(0.0, levels.rho());
  if (problem_.rho == Problem::Rho::Offset)
    tolerance = oneClassTolerance(tolerance, levels[0].value, roundingFloor(points_, mass()));
  return settings_.share * tolerance;
}

Accuracy Policy::accuracy() const {
  const double wanted = kWantedShare * threshold();
  if (phase_ == Phase::Final) return {wanted, std::max(wanted, kWantedShare * kWorstOverRho * missedRho_)};
  return {wanted, std::max(wanted, (float32_ ? kRoughBoundOverError : kBoundOverError) * gap_)};
}

Accuracy Policy::objectiveAccuracy() const {
  return {kWantedShare * goal_, (float32_ ? kRoughBoundOverError : kWantedShare) * goal_};
}

Sweep::Aim Policy::planSweep(const Levels& levels, const Sweep& last) {
  ++sweeps_;
  missedRho_ = missedRho(levels.rho(), last.worst());
  goal_ = missedRho_ > 0 ? kGoalWithoutMargin * missedRho_ : goalAt(levels);
  const auto size = static_cast<double>(problem_.target.size());
  const Index free = std::ssize(residuals_.free());
  // Larger rounds pay more for each kernel column, and smaller ones for sweeping more often.
  const double balanced = kQuotaBalance * std::sqrt(size * work::refresh(residuals_.cost()) / points_.cost());
  double quota = std::max({kLeastQuota, balanced, kQuotaPerFree * static_cast<double>(free)});
  // A round needs the residual of every member.
  if (takesAll()) quota = size + 1;
  // After an edit, most violations come from the free variables being off their level, so a few go first.
  if (settings_.warm && rounds_ == 0 && free > 1 && free < pivotBelow_) quota = 0;
  // A running sum's sweeps cost no less after a larger round.
  const double spare = kSparePerBalanced * (float32_ ? std::min(balanced, kLeastQuota) : balanced);
  const bool fewExpected = rounds_ == 0 ? settings_.warm : last.foundAll();
  return {levels, accuracy(), threshold(), static_cast<Index>(quota), static_cast<Index>(spare), fewExpected};
}

bool Policy::sharpens(const Sweep& sweep) {
  const double enough = std::max((float32_ ? kFloat32Share : 1) * goal_, sweep.rounding());
  if (phase_ == Phase::Final || !sweep.foundAll() || sweep.worst() > enough) return false;
  phase_ = Phase::Final;
  return true;
}

Outcome Policy::judge(const Sweep& sweep, const Levels& levels) {
  const bool lost = sweep.worst() + sweep.rounding() < kWorstOverRho * missedRho_;
  sweepsWithoutMargin_ = lost ? sweepsWithoutMargin_ + 1 : 0;
  if (sweepsWithoutMargin_ >= kSweepsWithoutMargin) return Outcome::NoMargin;
  if (sweep.foundAll() && !lost) {
    // The gap is the stricter test. Where rounding holds it back, the largest violation is enough.
    const Violation violation = Violation::of(residuals_, levels);
    const bool onlyRounding = sweep.worst() <= sweep.rounding();
    const bool heldBack = patience_.stalls() > 0 || onlyRounding;
    if (goal_ > 0 && (heldBack ? violation.largest : violation.gap) <= goal_) return Outcome::Converged;
    if (onlyRounding && sweep.rounding() >= goal_) return Outcome::Unresolved;
    if (phase_ == Phase::Final) patience_.noteViolation(sweep.worst(), sweep.rounding());
  }
  if (settings_.coarsened && std::ssize(residuals_.free()) > kMostCoarsenedFree) return Outcome::Exhausted;
  if (patience_.exhausted()) return Outcome::Unresolved;
  return sweeps_ > kMostSweeps + problem_.target.size() ? Outcome::Exhausted : Outcome::Unfinished;
}

/// Where ρ is too small for any sum to be divided by it, the least ρ that would do. Otherwise 0. Aiming at a
/// part of such a ρ would be the slowest part of the solve, and could only end in a refusal.
double Policy::missedRho(double rho, double worst) {
  if (problem_.rho != Problem::Rho::Divisor) return 0;
  const auto leastFor = [&](double rounding) {
    return rounding / std::max(settings_.tolerance, kMarginTolerance);
  };
  // The first test is the looser and far the cheaper.
  const double loose = leastFor(roundingFloor(points_, mass()));
  if (rho >= loose || (phase_ != Phase::Final && (rounds_ == 0 || worst >= kWorstOverRho * loose))) return 0;
  const double least = leastFor(residuals_.leastError());
  return rho < least ? least : 0;
}

bool Policy::takesAll() const {
  // A small problem is quickest solved whole, and the more so the dearer its kernel is to sum.
  const double small = std::min(kWholeSize + kWholeSizePerCost * points_.cost(), kLargestWholeSize);
  return !settings_.shrinking ||
         (static_cast<double>(problem_.target.size()) < small && rounds_ == 0 && !settings_.warm);
}

/// The closest gap worth aiming at. It leaves room for the errors of two residuals, but large errors get only
/// part of that room, since they are rarely as large as their bounds.
double Policy::finalGap(const Sweep& sweep) const {
  const double wanted = kWantedShare * goal_;
  const double noise = phase_ == Phase::Final ? sweep.rounding() : wanted / 2;
  const double room = std::min(2 * noise, 2 * wanted + noise / 2);
  return std::max(kFinalShare * goal_ - room, kBelowRounding * std::min(noise, sweep.worst()));
}

Round::Settings Policy::planRound(const Sweep& sweep) {
  const bool stalled = patience_.stalls() > 0;
  const bool fewOutside = goal_ > 0 && (takesAll() || (settings_.warm && rounds_ < kWarmRounds));
  const bool pivoting = std::ssize(residuals_.free()) < pivotBelow_;
  const double coarse = (sweep.filled() ? kCrowdedCut : kUsualCut) * sweep.worst();
  const double closest = finalGap(sweep);
  sweptIn_ = phase_;
  if (coarse > kNearlyFinal * closest && !stalled && !fewOutside) {
    phase_ = Phase::Coarse;
    gap_ = coarse;
  } else if (float32_ && sweptIn_ != Phase::Final && !fewOutside && goal_ > 0) {
    phase_ = Phase::Float32;
    gap_ = kFloat32Share * goal_;
  } else {
    phase_ = Phase::Final;
    gap_ = pivoting && !stalled ? std::max(kPivotingShare * closest, std::min(closest, sweep.rounding()))
                                : closest;
  }

  // Once float64 has had to check float32, checking it again would cost more than it saved.
  const bool inFloat64 = stalled || (phase_ == Phase::Final && float32_ && !takesAll());
  const Round::Start start = settings_.smoOnly ? Round::Start::SmoOnly
                             : inFloat64       ? Round::Start::Smo
                                               : Round::Start::RoughSmo;
  ++rounds_;
  // After a stall, the methods take turns, and start afresh.
  return {sweep.worst(),
          gap_,
          std::min(kMostDigitsLeft, std::log10(sweep.worst() / (goal_ + kTiny))),
          (1 - (float32_ ? kRoughShare : kSumShare)) * settings_.bytes,
          start,
          patience_.stalls() % 2 == 0 ? pivotBelow_ : 0,
          !stalled};
}

void Policy::noteRound(const Round& round, const Sweep& sweep, bool gained) {
  // The first round after an edit may have had nothing to do.
  gained = gained || rounds_ == 1;
  const Variables& all = residuals_.variables();
  const bool cycling = rounds_ > kRoundsBeforeCycles &&
                       patience_.repeats(sweep.worst(), (all.beta * (problem_.target + all.residual)).sum());
  // Loose error bounds may only be hiding the gain, so a stall counts only in the final phase.
  patience_.noteRound(cycling || (!gained && sweptIn_ == Phase::Final));
  if (goal_ > 0) patience_.noteDigits(round.set(), goal_);
  if (cycling || !gained) phase_ = Phase::Final;
  pivotBelow_ = std::max(pivotBelow_, round.pivotBelow());
}

}  // namespace svm
