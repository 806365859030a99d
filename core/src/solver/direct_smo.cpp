#include "solver/direct_smo.h"

#include <utility>

#include "solver/pair.h"
#include "solver/thresholds.h"

namespace svm {

bool suitsDirectSmo(const Points& points, const Problem& problem) {
  // SMO would never find that no hard margin exists.
  return points.size() <= kLargestDirectSize && points.kernel()->bounded &&
         finite(problem.upper - problem.lower);
}

DirectAnswer solveDirectly(const Points& points, const Problem& problem, Variables set, double tolerance) {
  const Index size = set.size();
  struct {
    Matrix values;
    const double* operator[](Index k) const { return values.data() + k * values.rows(); }
  } columns{Matrix(size, size)};
  points.columns(points, 0, columns.values);
  const auto subtractSums = [&] {
    subtractColumns(set.residual.data(), size, size,
                    [&](Index k) { return std::pair{columns[k], set.beta[k]}; });
  };
  subtractSums();

  const Array diagonal = columns.values.diagonal();
  SmoState<double> state{set.residual.data(), set.rise.data(), set.fall.data(), diagonal.data()};
  // ν-classification will divide by ρ, which is about half the difference of the two groups' top residuals.
  const bool divides = problem.rho == Problem::Rho::Divisor;
  double rho = divides ? 0 : 1;
  for (Index step = 0; step < kSmoStepsPerVariable * size; ++step) {
    if (!movePair(set, columns, state, kFinalShare * tolerance * rho)) break;
    if (divides) rho = std::max(0.0, (state.risers[0].value - state.risers[1].value) / 2);
  }

  const double crumb = kUnseenInTerm * set.beta.abs().maxCoeff();
  for (Index k = 0; k < size; ++k) {
    const double bound = nearestBound(set.beta[k], set.lower[k], set.upper[k]);
    if (std::abs(bound - set.beta[k]) <= crumb) set.beta[k] = bound;
  }
  // Fresh sums have none of the steps' rounding.
  set.residual.setZero();
  subtractSums();
  set.residual = -set.residual;
  const double mass = (set.beta.abs() * points.norms()).sum();
  return {std::move(set.beta), std::move(set.residual),
          mass * (points.rounding() + static_cast<double>(size + 1) * kRoundoff)};
}

}  // namespace svm
