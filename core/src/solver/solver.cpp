#include "solver/solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svm {
namespace {

/// The parts of the cache that the residuals' sums may take, of one kind or the other. Rounds have the rest.
constexpr double kSumShare = 0.25;
constexpr double kRoughShare = 0.6;
/// Where sums are in float32, they aim at this part of the tolerance, which leaves room for their rounding.
constexpr double kRoughGoal = 0.7;

/// Few features allow only as few free variables, which suits pivoting from the start.
bool fewFeatures(const Points& points) {
  return points.dimension() <= 3 && points.kernel()->definite && !points.kernel()->strictlyDefinite;
}

std::optional<double> explicitSquaredNorm(const Points& points, const Array& coefficients) {
  if (!points.kernel()->series) return std::nullopt;
  return KernelSum(Terms::of(points, coefficients), points, {kMaxRows, 0, 1e6}).squaredNorm();
}

}  // namespace

Solver::Solver(Points points, Problem problem, const Settings& settings)
    : points_(std::move(points)),
      problem_(std::move(problem)),
      settings_(settings),
      roughSum_(!settings.smoOnly && RoughSum::pays(points_)
                    ? std::make_unique<RoughSum>(points_, kRoughShare * settings.bytes)
                    : nullptr),
      residuals_(points_, problem_, roughSum_.get(), kSumShare * settings.bytes),
      sweep_(residuals_) {
  if (settings.smooth && Smoothing::suits(points_, problem_, settings.bytes)) {
    smoothing_ = std::make_unique<Smoothing>(points_, problem_);
  } else {
    begin();
  }
}

void Solver::begin() {
  if (std::optional<Array> start = smoothing_ ? smoothing_->start() : std::nullopt) {
    problem_.startNear(std::move(*start));
    residuals_.startAt(problem_.start);
    settings_.warm = true;
  }
  smoothing_.reset();
  gap_ = settings_.warm ? 0 : 0.1;
  pivotBelow_ = settings_.warm || (fewFeatures(points_) && !settings_.smoOnly) ? 100 : 0;
  stage_ = Stage::Levels;
}

bool Solver::step(Budget& budget) {
  while (stage_ != Stage::Finished && budget.left()) {
    switch (stage_) {
      case Stage::Start:
        if (smoothing_->step(budget)) begin();
        break;
      case Stage::Levels:
        if (residuals_.prepare(accuracy(), budget) && refreshAll(residuals_.free(), accuracy(), budget))
          startSweep();
        break;
      case Stage::Sweep:
        if (sweep_.step(budget)) decide(budget);
        break;
      case Stage::Round:
        if (round_->step(budget)) finishRound();
        break;
      default:
        if (refreshSupport(budget)) finish(Solution::Outcome::Optimal);
    }
  }
  return stage_ == Stage::Finished;
}

/// Returns whether these residuals are now all as accurate as wanted.
bool Solver::refreshAll(Indexes variables, const Accuracy& accuracy, Budget& budget) {
  const auto vague = [&](Index v) { return residuals_.vague(v, accuracy); };
  for (keepWhere(variables, vague); !variables.empty(); keepWhere(variables, vague)) {
    for (auto from = variables.begin(); from != variables.end();) {
      if (!budget.left()) return false;
      const auto to = from + std::min(KernelSum::kBlock, variables.end() - from);
      Indexes block(std::exchange(from, to), to);
      keepWhere(block, vague);  // A point's other variable may have been in an earlier block.
      residuals_.refresh(block, accuracy, budget);
    }
  }
  return true;
}

/// A sum in float32 is good enough for the objective, whatever its bound.
bool Solver::refreshSupport(Budget& budget) {
  const double wanted = goal() / 16;
  return refreshAll(nonZero(residuals_.variables().beta), {wanted, roughSum_ ? 1e3 * goal() : wanted},
                    budget);
}

void Solver::startSweep() {
  const auto size = static_cast<double>(problem_.target.size());
  const auto free = static_cast<double>(residuals_.free().size());
  // Larger rounds pay more for each kernel column, and smaller ones for sweeping more often.
  const double balanced = std::sqrt(size * (10 + residuals_.cost()) / points_.cost()) * 0.21;
  const double quota = settings_.shrinking ? std::max({48.0, balanced, free * 0.5}) : size + 1;
  levels_ = Levels::of(residuals_);
  // After an edit, most violations come from the free variables being off their level, so a few go first.
  const bool freeOnly = settings_.warm && rounds_ == 0 && free > 1 && free < static_cast<double>(pivotBelow_);
  const bool fewExpected = rounds_ == 0 ? settings_.warm : sweep_.complete() && !sweep_.filled();
  sweep_.begin(
      {levels_, accuracy(), std::max(goal(), gap_), freeOnly ? 0 : static_cast<Index>(quota), fewExpected},
      round_ ? round_->set().members() : residuals_.free());
  stage_ = Stage::Sweep;
}

/// After a sweep: look again more closely, stop, or start a round.
void Solver::decide(Budget& budget) {
  budget.spend(200 + static_cast<double>(problem_.target.size()));
  if (sweep_.complete() && !sweep_.filled()) {
    // Without free variables, the levels depend on the residuals that the sweep has just refreshed.
    const Levels now = Levels::of(residuals_);
    const bool moved = now[0].value != levels_[0].value || now[1].value != levels_[1].value;
    if (moved && sweep_.refreshedAny()) return startSweep();
    // Rough residuals have nothing more to show.
    if (gap_ > 0 && sweep_.worst() <= std::max(goal() * (roughSum_ ? kRoughGoal : 1), sweep_.rounding())) {
      gap_ = 0;
      stage_ = Stage::Levels;
      return;
    }
    // The gap is the stricter test. Where rounding holds it back, the violation is enough.
    const Certificate certificate = Certificate::of(residuals_, levels_);
    const bool heldBack = patience_.stalls() > 0 || sweep_.worst() <= sweep_.rounding();
    if (goal() > 0 && (heldBack ? certificate.violation : certificate.gap) <= goal()) {
      certified_ = certificate.violation;
      stage_ = Stage::Objective;
      return;
    }
    if (sweep_.worst() <= sweep_.rounding() && sweep_.rounding() >= goal())
      return finish(Solution::Outcome::Unresolved);
    if (gap_ == 0) patience_.noteViolation(sweep_.worst(), sweep_.rounding());
  }
  if (patience_.exhausted()) return finish(Solution::Outcome::Unresolved);
  startRound();
}

/// The tolerance, in the units of the residuals.
double Solver::goal() const {
  return settings_.tolerance * (problem_.dividesByRho ? std::max(0.0, levels_.rho()) : 1);
}

Accuracy Solver::accuracy() const {
  const double wanted = std::max(goal(), gap_) / 16;
  return {wanted, gap_ > 0 ? (roughSum_ ? 1000 : 200) * gap_ : wanted};
}

void Solver::startRound() {
  // A small problem is quickest solved whole, and the more so the dearer its kernel is to sum.
  const Index size = problem_.target.size();
  const bool small = static_cast<double>(size) < std::min(200 + 250 * points_.cost(), 2000.0);
  const bool whole = !settings_.shrinking || (small && rounds_ == 0 && !settings_.warm);
  Indexes members = whole ? indexesWhere(size, [](Index) { return true; }) : sweep_.members();
  roughStart_ = gap_ > 0;
  const double gap = chooseGap(whole || (settings_.warm && rounds_ < 4));

  // Once float64 has had to check float32, checking it again would cost more than it saved.
  const bool exact = patience_.stalls() > 0 || (gap_ == 0 && roughSum_ && !whole);
  const Round::Start start = settings_.smoOnly ? Round::Start::SmoOnly
                             : exact           ? Round::Start::Smo
                                               : Round::Start::RoughSmo;
  // After a stall, the methods take turns.
  const Round::Settings settings{sweep_.worst(),
                                 gap,
                                 (1 - (roughSum_ ? kRoughShare : kSumShare)) * settings_.bytes,
                                 start,
                                 patience_.stalls() % 2 == 0 ? pivotBelow_ : 0,
                                 round_ ? round_->crawl() : std::nullopt};
  round_ =
      std::make_unique<Round>(points_, residuals_.variables(), roughSum_.get(), std::move(members), settings);
  stage_ = Stage::Round;
  ++rounds_;
}

/// Returns how closely to solve the next round. While many violators are left outside it, being exact is
/// wasted.
double Solver::chooseGap(bool fewOutside) {
  // The closest worth aiming at leaves room for rounding, but is not far below it.
  const double noise = gap_ > 0 ? goal() / 32 : sweep_.rounding();
  const double closest = std::max(0.9 * goal() - std::min(2 * noise, goal() / 8 + noise / 2),
                                  std::min(noise, sweep_.worst()) / 4);
  // Pivoting pays little for being closer.
  const bool pivoting = std::ssize(residuals_.free()) < pivotBelow_;
  const double rough = (sweep_.filled() && !pivoting ? 0.05 : 0.01) * sweep_.worst();
  gap_ = rough > 2 * closest && patience_.stalls() == 0 && (!fewOutside || goal() == 0) ? rough : 0;
  // Where the kernel is summed in float32, that goes all the way, and float64 has only to check it.
  if (roughSum_ && roughStart_ && !fewOutside && gap_ == 0 && goal() > 0) return gap_ = kRoughGoal * goal();
  return std::max(gap_, closest);
}

void Solver::finishRound() {
  if (round_->ray().size() > 0) return finish(Solution::Outcome::Unbounded);
  const bool gained = residuals_.absorb(round_->set()) || rounds_ == 1;
  const Variables& all = residuals_.variables();
  // Most solves are over before a cycle is worth looking for.
  const bool cycling =
      rounds_ > 16 && patience_.repeats(sweep_.worst(), (all.beta * (problem_.target + all.residual)).sum());
  // Rough residuals may only be hiding the gain, so the next round gets exact ones before this counts.
  patience_.noteRound(cycling || (!gained && !roughStart_));
  if (goal() > 0) patience_.noteDigits(round_->set(), goal());
  if (cycling || !gained) gap_ = 0;
  pivotBelow_ = std::max(pivotBelow_, round_->pivotBelow());
  stage_ = Stage::Levels;
}

void Solver::finish(Solution::Outcome outcome) {
  if (outcome == Solution::Outcome::Optimal && !settings_.smoOnly) residuals_.mergeRepeats();
  outcome_ = outcome;
  stage_ = Stage::Finished;
}

Solution Solver::solution() const {
  std::optional<Residuals> midRound;
  if (stage_ == Stage::Round && settings_.smoOnly) midRound.emplace(residuals_).absorb(round_->set());
  const Residuals& residuals = midRound ? *midRound : residuals_;
  const Variables& variables = residuals.variables();
  const Levels levels = stage_ == Stage::Finished ? levels_ : Levels::of(residuals);

  Array coefficients = residuals.coefficients();
  double squaredNorm = (variables.beta * (problem_.target - variables.residual)).sum();
  if (outcome_ == Solution::Outcome::Unbounded) {
    coefficients.setZero();
    for (Index k = 0; k < round_->set().size(); ++k)
      coefficients[round_->set().members()[k]] = round_->ray()[k];
  } else if (stage_ == Stage::Finished &&
             (variables.beta.abs() * residuals.errors()).sum() > 1e-2 * squaredNorm) {
    // At a huge C that sum cancels, and explicit features give ‖w‖² far more closely.
    squaredNorm = explicitSquaredNorm(points_, coefficients).value_or(squaredNorm);
  }
  return {outcome_,
          std::move(coefficients),
          {levels[0].value, levels[1].value},
          outcome_ == Solution::Outcome::Optimal ? certified_ : Certificate::of(residuals, levels).violation,
          sweep_.rounding(),
          squaredNorm,
          squaredNorm / 2 - (problem_.target * variables.beta).sum()};
}

double Solver::progress() const { return 1 - 1 / (1 + static_cast<double>(rounds_) / 12); }

void Solver::prepare() {
  for (Budget least{1}; stage_ != Stage::Round && !step(least);) least = {1};
}

std::optional<std::array<Index, 2>> Solver::nextPair() {
  while (true) {
    prepare();
    Budget least{1};
    if (step(least)) return std::nullopt;
    if (!round_->pair()) continue;
    const Indexes& members = round_->set().members();
    return std::array{members[(*round_->pair())[0]] % points_.size(),
                      members[(*round_->pair())[1]] % points_.size()};
  }
}

}  // namespace svm
