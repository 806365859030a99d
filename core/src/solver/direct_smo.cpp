#include "solver/direct_smo.h"

#include <utility>

#include "solver/levels.h"
#include "solver/pair.h"
#include "solver/repeats.h"
#include "solver/thresholds.h"

namespace svm {

Solution solveDirectly(const Points& points, Problem problem, double tolerance) {
  const Index size = points.size();
  Variables set{std::move(problem.start),
                std::move(problem.lower),
                std::move(problem.upper),
                problem.target,
                {},
                {},
                problem.split};
  set.markBounds();
  struct {
    Matrix values;
    const double* operator[](Index k) const { return values.data() + k * values.rows(); }
  } columns{Matrix(size, size)};
  points.columns(points, 0, columns.values);
  const auto subtractSums = [&] {
    subtractColumns(set.residual.data(), size, size,
                    [&](Index k) { return std::pair{columns[k], set.beta[k]}; });
  };
  if ((set.beta != 0).any()) subtractSums();

  const Array diagonal = columns.values.diagonal();
  SmoState<double> state{set.residual.data(), set.rise.data(), set.fall.data(), diagonal.data()};
  // ν-classification will divide by ρ, which is about half the difference of the two groups' top residuals.
  const bool divides = problem.rho == Problem::Rho::Divisor;
  double rho = divides ? 0 : 1;
  Index stepsLeft = kDirectStepsPerVariable * size + kLeastDirectSteps;
  for (; stepsLeft > 0 && movePair(set, columns, state, kFinalShare * tolerance * rho); --stepsLeft) {
    if (divides) rho = std::max(0.0, (state.risers[0].value - state.risers[1].value) / 2);
  }

  const double crumb = kUnseenInTerm * set.beta.abs().maxCoeff();
  for (Index k = 0; k < size; ++k) {
    const double bound = nearestBound(set.beta[k], set.lower[k], set.upper[k]);
    if (std::abs(bound - set.beta[k]) <= crumb) set.set(k, bound);
  }
  Indexes free = set.free();
  if (mergeRepeats(points, problem.target, set, free) > 0) free = set.free();

  // Fresh sums have none of the steps' rounding.
  set.residual.setZero();
  subtractSums();
  const double mass = (set.beta.abs() * points.norms()).sum();
  const Array errors =
      mass * (points.rounding() + static_cast<double>(size + 3) * kRoundoff) * points.norms();
  const double squaredNorm = -(set.beta * set.residual).sum();
  const double objective = squaredNorm / 2 - (problem.target * set.beta).sum();
  KnownSums sums{set.beta, -set.residual - errors, errors - set.residual};
  set.residual += problem.target;
  const Levels levels = Levels::of(set, errors, free);
  const bool converged = stepsLeft > 0 && (!divides || levels.rho() > 0);
  return {converged ? Outcome::Converged : Outcome::Unfinished,
          std::move(sums),
          {},
          {levels[0].value, levels[1].value},
          tolerance,
          0,
          squaredNorm,
          objective};
}

}  // namespace svm
