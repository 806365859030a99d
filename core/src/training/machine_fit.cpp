#include "training/machine_fit.h"

#include <utility>

#include "mercer/admission.h"
#include "training/diagnosis.h"

namespace svm {
namespace {

/// Reading f off a solution rounds it once more, which can take a machine that only just met the tolerance
/// past it. The solver then goes on to this part of its last aim, at most this many times.
constexpr double kCorrectionShare = 0.25;
constexpr int kMostCorrections = 2;
/// Estimated nanoseconds for each row to set up a solve, read it and judge it.
constexpr double kWorkPerRow = 40;

}  // namespace

MachineFit::MachineFit(const Parameters& parameters, Task task, Points points, const SolverSettings& settings,
                       HeadStart headStart)
    : parameters_(parameters),
      task_(std::move(task)),
      points_(std::move(points)),
      settings_(settings),
      headStart_(std::move(headStart)) {
  task_.tubeClosed = closesTubeFirst(parameters, points_);
  start(true);
}

void MachineFit::start(bool useHeadStart) {
  solver_.reset();
  Problem problem = formulate(parameters_, task_);
  settings_.warm = useHeadStart && headStart_;
  settings_.smooth = useHeadStart && !settings_.warm && settings_.shrinking;
  if (settings_.warm) headStart_(task_, problem);
  const bool tries = !tried_ && settings_.smooth && Smoothing::suits(points_, problem, settings_.bytes);
  trial_ = {tries ? Smoothing::trialWork(points_, problem) : 0};
  settings_.smooth = settings_.smooth && !trial_.left();
  solver_.emplace(points_, std::move(problem), settings_);
}

bool MachineFit::step(Budget& budget) {
  while (budget.left()) {
    if (hullTest_) {
      const std::optional<bool> meet = hullTest_->step(budget);
      if (const auto norm = meet ? hullTest_->negativeNorm() : std::nullopt)
        throw noHardMargin(gather(task_.rows, nonZero(witness_)), *norm);
      if (meet) throw *meet ? hullsMeet(task_, witness_) : diagnose(parameters_, solver_->solution());
    } else if (certificate_) {
      if (certificate_->step(budget) && afterJudging()) return true;
    } else if (solve(budget)) {
      afterSolving();
      budget.spend(kWorkPerRow * static_cast<double>(points_.size()));
    }
  }
  return false;
}

/// Returns whether the solver has finished. A trial that runs out of work starts again with smoothing.
bool MachineFit::solve(Budget& budget) {
  if (!trial_.left()) return solver_->step(budget);
  const double part = std::min(budget.work, trial_.work);
  Budget own{part};
  const bool finished = solver_->step(own);
  budget.spend(part - own.work);
  trial_.spend(part - own.work);
  tried_ = finished || !trial_.left();
  if (finished) trial_ = {0};
  if (tried_ && !finished) start(true);
  return finished;
}

void MachineFit::afterSolving() {
  const Solution solution = solver_->solution();
  const bool converged = solution.outcome == Outcome::Converged;
  if ((converged || !solver_->warm()) && !triedOtherTube_ && needsOtherTube(parameters_, task_, solution)) {
    triedOtherTube_ = true;
    task_.tubeClosed = !task_.tubeClosed;
    start(true);
  } else if (converged) {
    answer_ = readAnswer(parameters_, task_, solution);
    certificate_.emplace(points_, conditionsOf(parameters_, task_), answer_.machine, answer_.tube,
                         &solution.sums);
  } else {
    fail(solution);
  }
}

/// Returns whether the machine is certified.
bool MachineFit::afterJudging() {
  if (certificate_->verdict() == Certificate::Verdict::Optimal) return true;
  certificate_.reset();
  if (++corrections_ > kMostCorrections) throw diagnose(parameters_, solver_->solution());
  // Starting again also restores Σβ.
  Problem problem = formulate(parameters_, task_);
  problem.startNear(solver_->beta());
  settings_.share *= kCorrectionShare;
  settings_.warm = true;
  settings_.smooth = false;
  solver_.emplace(points_, std::move(problem), settings_);
  return false;
}

void MachineFit::fail(const Solution& solution) {
  // A solve that fails from a head start is tried again from nothing. The exception is a ρ that is too small
  // in a convex problem, which has the same ρ from any start.
  const bool sure = solution.outcome == Outcome::NoMargin && points_.kernel()->definite;
  if (solver_->warm() && corrections_ == 0 && !sure) return start(false);
  // Distinct points are always separable under a strictly definite kernel, however thin the margin.
  if (!hardMargin(parameters_) || points_.kernel()->strictlyDefinite) throw diagnose(parameters_, solution);
  witness_ = solution.outcome == Outcome::Unbounded ? solution.ray : solution.sums.coefficients;
  hullTest_.emplace(points_, witness_);
}

Answer MachineFit::answer() const {
  Answer answer = readAnswer(parameters_, task_, solver_->solution());
  if (parameters_.type == Type::OneClassification) setInlierRule(parameters_, points_, answer);
  return inRows(task_, points_, std::move(answer));
}

Answer MachineFit::take() {
  answer_.machine.kktViolation = certificate_->violation();
  if (parameters_.type == Type::OneClassification) setInlierRule(parameters_, points_, answer_);
  return inRows(task_, points_, std::move(answer_));
}

std::optional<Pair> MachineFit::takePair() {
  const std::optional<Pair> pair = solver_->takePair();
  if (!pair) return std::nullopt;
  return Pair{task_.rows[(*pair)[0]], task_.rows[(*pair)[1]]};
}

}  // namespace svm
