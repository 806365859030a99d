#include "training/direct_fit.h"

#include <utility>

#include "solver/direct_smo.h"
#include "solver/work.h"
#include "training/diagnosis.h"

namespace svm {

std::optional<Answer> fitDirectly(const Parameters& parameters, const Task& task, const Points& points,
                                  MachineFit::HeadStart& headStart, Budget& budget) {
  // SMO would never find that no hard margin exists.
  if (points.size() > kLargestDirectSize || !points.kernel()->bounded || hardMargin(parameters))
    return std::nullopt;
  budget.spend(work::directSolve(points.size(), points.cost()));
  Problem problem = formulate(parameters, task);
  if (headStart) headStart(task, problem);
  Solution solution = solveDirectly(points, std::move(problem), parameters.tolerance);

  if (solution.outcome == Outcome::Converged) {
    Answer answer = readAnswer(parameters, task, solution);
    Certificate certificate(points, conditionsOf(parameters, task), answer.machine, answer.tube,
                            &solution.sums);
    Budget unlimited{kInfinity};
    certificate.step(unlimited);
    answer.machine.kktViolation = certificate.violation();
    if (certificate.verdict() == Certificate::Verdict::Optimal)
      return inRows(task, points, std::move(answer));
  }
  headStart = [beta = std::move(solution.sums.coefficients)](const Task& /*task*/, Problem& next) {
    next.startNear(beta);
  };
  return std::nullopt;
}

}  // namespace svm
