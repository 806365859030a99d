#include "solver/solver.h"

#include <algorithm>
#include <utility>

#include "solver/thresholds.h"
#include "solver/work.h"

namespace svm {
namespace {

/// Progress is shown as half done after this many rounds, since their number is not known in advance.
constexpr double kUsualRounds = 12;

std::optional<double> explicitSquaredNorm(const Points& points, const Array& coefficients) {
  constexpr double kFeatureBytes = 1e6;
  if (!points.kernel()->series) return std::nullopt;
  return KernelSum(Terms::of(points, coefficients), points, {kMaxRows, 0, kFeatureBytes}).squaredNorm();
}

}  // namespace

Solver::Solver(const Points& points, Problem problem, const SolverSettings& settings)
    : points_(points),
      problem_(std::move(problem)),
      settings_(settings),
      roughSum_(!settings.smoOnly && RoughSum::pays(points_)
                    ? std::make_unique<RoughSum>(points_, kRoughShare * settings.bytes)
                    : nullptr),
      residuals_(points_, problem_, roughSum_.get(), kSumShare * settings.bytes),
      sweep_(residuals_) {}

bool Solver::step(Budget& budget) {
  while (stage_ != Stage::Finished && budget.left()) {
    switch (stage_) {
      case Stage::Choice:
        chooseStart(budget);
        break;
      case Stage::Start:
        if (!findStart(budget)) break;
        begin();
        budget.spend(work::start(beta().size()));
        break;
      case Stage::Levels:
        if (refreshLevels(budget)) startSweep();
        break;
      case Stage::Sweep:
        if (!sweep_.step(budget)) break;
        budget.spend(work::decide(problem_.target.size()));
        decide();
        break;
      case Stage::Round:
        if (round_->step(budget)) finishRound();
        break;
      default:
        if (residuals_.refreshAll(support_, policy_->objectiveAccuracy(), budget)) finish(Outcome::Converged);
    }
  }
  return stage_ == Stage::Finished;
}

void Solver::chooseStart(Budget& budget) {
  stage_ = Stage::Start;
  budget.spend(work::start(beta().size()));
  if (!settings_.smooth) return;
  if (Smoothing::suits(points_, problem_, settings_.bytes)) {
    smoothing_ = std::make_unique<Smoothing>(points_, problem_);
    return;
  }
  coarsening_ = Coarsening::of(points_, problem_);
  if (!coarsening_) return;
  SolverSettings loose = settings_;
  loose.tolerance = std::max(settings_.tolerance, kCoarsenedTolerance);
  loose.coarsened = true;
  coarseSolver_ = std::make_unique<Solver>(coarsening_->points, coarsening_->problem, loose);
}

bool Solver::findStart(Budget& budget) {
  return smoothing_ ? smoothing_->step(budget) : !coarseSolver_ || coarseSolver_->step(budget);
}

void Solver::begin() {
  std::optional<Array> start = smoothing_ ? smoothing_->start() : std::nullopt;
  settings_.warm = settings_.warm || start;
  if (coarseSolver_ && coarseSolver_->outcome_ == Outcome::Converged)
    start = coarsening_->shareOut(coarseSolver_->beta(), problem_);
  if (start) {
    problem_.startNear(std::move(*start));
    residuals_.startAt(problem_.start);
  }
  smoothing_.reset();
  coarseSolver_.reset();
  coarsening_.reset();
  policy_.emplace(points_, problem_, residuals_, settings_, roughSum_ != nullptr);
  stage_ = Stage::Levels;
}

/// Plain SMO reports its violation at every step, so it needs every residual.
bool Solver::refreshLevels(Budget& budget) {
  const Accuracy accuracy = policy_->accuracy();
  Indexes variables = settings_.smoOnly ? allIndexes(beta().size()) : residuals_.free();
  return residuals_.prepare(accuracy, budget) && residuals_.refreshAll(variables, accuracy, budget);
}

void Solver::startSweep() {
  levels_ = Levels::of(residuals_);
  sweep_.begin(policy_->planSweep(levels_, sweep_), round_ ? round_->set().members() : residuals_.free());
  stage_ = Stage::Sweep;
}

/// After a sweep: look again more closely, stop, or start a round.
void Solver::decide() {
  if (sweep_.foundAll() && sweep_.refreshedAny()) {
    // Without free variables, the levels depend on the residuals that the sweep has just refreshed.
    const Levels now = Levels::of(residuals_);
    if (now[0].value != levels_[0].value || now[1].value != levels_[1].value) return startSweep();
  }
  if (policy_->sharpens(sweep_)) {
    stage_ = Stage::Levels;
    return;
  }
  const Outcome outcome = policy_->judge(sweep_, levels_);
  if (outcome == Outcome::Unfinished) return startRound();
  if (outcome != Outcome::Converged) return finish(outcome);
  support_ = nonZero(beta());
  stage_ = Stage::Objective;
}

void Solver::startRound() {
  Indexes members = policy_->takesAll() ? allIndexes(beta().size()) : sweep_.members();
  round_ = std::make_unique<Round>(points_, residuals_.variables(), roughSum_.get(), std::move(members),
                                   policy_->planRound(sweep_), round_.get());
  stage_ = Stage::Round;
}

void Solver::finishRound() {
  if (round_->ray().size() > 0) return finish(Outcome::Unbounded);
  policy_->noteRound(*round_, sweep_, residuals_.absorb(round_->set()));
  stage_ = Stage::Levels;
}

void Solver::finish(Outcome outcome) {
  if (outcome == Outcome::Converged && !settings_.smoOnly) residuals_.mergeRepeats();
  outcome_ = outcome;
  stage_ = Stage::Finished;
}

Solution Solver::solution() const {
  std::optional<Residuals> midRound;
  if (inRound() && settings_.smoOnly) midRound.emplace(residuals_).absorb(round_->set());
  const Residuals& residuals = midRound ? *midRound : residuals_;
  const Variables& variables = residuals.variables();
  const bool converged = outcome_ == Outcome::Converged;
  const Levels levels = stage_ == Stage::Finished ? levels_ : Levels::of(residuals);

  KnownSums sums = residuals.knownSums();
  double squaredNorm = (variables.beta * (problem_.target - variables.residual)).sum();
  // At a huge C that sum cancels, and explicit features give ‖w‖² far more closely.
  if (converged && (variables.beta.abs() * residuals.errors()).sum() > kLoosestNorm * squaredNorm)
    squaredNorm = explicitSquaredNorm(points_, sums.coefficients).value_or(squaredNorm);
  Array ray = Array::Zero(outcome_ == Outcome::Unbounded ? points_.size() : 0);
  for (Index k = 0; ray.size() > 0 && k < round_->set().size(); ++k)
    ray[round_->set().places()[k]] = round_->ray()[k];
  return {outcome_,
          std::move(sums),
          std::move(ray),
          {levels[0].value, levels[1].value},
          converged ? settings_.tolerance : Violation::of(residuals, levels).largest,
          sweep_.rounding(),
          squaredNorm,
          squaredNorm / 2 - (problem_.target * variables.beta).sum()};
}

double Solver::progress() const {
  const auto rounds = static_cast<double>(policy_ ? policy_->rounds() : 0);
  return rounds / (rounds + kUsualRounds);
}

std::optional<Pair> Solver::takePair() {
  const std::optional<Pair> pair = round_ ? round_->takePair() : std::nullopt;
  if (!pair) return std::nullopt;
  const Indexes& places = round_->set().places();
  return Pair{places[(*pair)[0]], places[(*pair)[1]]};
}

}  // namespace svm
