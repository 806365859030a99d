#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "model/scaling.h"
#include "model/voting.h"
#include "svm/primal.h"
#include "svm/teaching.h"
#include "teaching/kernel_factor.h"
#include "teaching/logistic_newton.h"
#include "teaching/machine.h"

// Kernel logistic regression: give the points explicit coordinates, fit a linear model to those, and write
// its f as Σ coefficient·K + b, in which every point takes part.

namespace svm {
namespace {

/// The factor and Newton's method may each move f by this share of the tolerance.
constexpr double kToleranceShare = 0.1;

Optimality logisticProblem(const Model& model, Index machine, const Matrix& x, const Array& y) {
  if (!classifies(model.parameters.type))
    throw Error(ErrorCode::InvalidInput, "Logistic regression needs a model with classes.");
  Optimality problem = optimality(model, machine, x, y);
  for (const double cost : problem.bound)
    require(cost < kInfinity, "cost", cost, "finite for logistic regression");
  if (!problem.norm)
    throw Error(ErrorCode::InvalidInput, "Logistic regression needs a kernel that is an inner product.");
  return problem;
}

/// The model with just this machine's two classes, and with all of their rows as its vectors.
Model pairShell(Model model, Index machine, const Matrix& x, const Indexes& rows) {
  forEachPair(std::ssize(model.classes), [&](Index m, Index earlier, Index later) {
    if (m != machine) return;
    model.classes = {model.classes[earlier], model.classes[later]};
    model.classWeights = {model.classWeights[earlier], model.classWeights[later]};
  });
  requireCoordinates(model.parameters);
  model.support = rows;
  model.supportVectors = gather(x, rows);
  model.machines.assign(1, Machine{});
  model.optimal = model.probability = true;
  model.crossValidation.reset();
  return model;
}

}  // namespace

struct LogisticTraining::State {
  State(const Model& svm, Index machine, const Matrix& x, const Array& y)
      : problem(logisticProblem(svm, machine, x, y)),
        model(pairShell(svm, machine, x, problem.rows)),
        tolerance(kToleranceShare * model.parameters.tolerance),
        // No coefficient passes its cost, so this keeps the error in Σ coefficient·K within the tolerance.
        factor(kernelPoints(model, model.supportVectors), tolerance / problem.bound.sum()) {}

  Optimality problem;
  Model model;
  double tolerance;
  KernelFactor factor;
  std::optional<LogisticNewton> newton;
};

LogisticTraining::LogisticTraining(const Model& model, Index machine, const Matrix& x, const Array& y)
    : state_(std::make_unique<State>(model, machine, x, y)) {}

LogisticTraining::~LogisticTraining() = default;

bool LogisticTraining::step(double work) {
  auto& [problem, model, tolerance, factor, newton] = *state_;
  Budget budget{work};
  while (!newton && budget.left()) {
    if (!factor.grow()) {
      // The gradient's error reaches f through a point's coordinates, and through K itself for b's part.
      const double reach = std::max(1.0, 2 * std::sqrt(factor.largest()));
      newton.emplace(factor.coordinates(), problem.y, problem.bound, tolerance / (reach * reach));
    }
    const Index values = problem.y.size() * std::ssize(factor.coordinates());
    if (values > kMaxFactorValues) {
      throw Error(
          ErrorCode::TooLarge,
          "There are too many points for logistic regression with this kernel. Any kernel can have 2,000.");
    }
    budget.spend(static_cast<double>(values + problem.y.size() * (20 + model.supportVectors.cols())) / 2);
  }
  return newton && newton->step(budget);
}

double LogisticTraining::progress() const { return state_->newton ? 0.5 : 0; }

Model LogisticTraining::take() {
  auto& [problem, model, tolerance, factor, newton] = *state_;
  const Array& coefficients = newton->coefficients();
  Machine& machine = model.machines[0];
  for (Index k = 0; k < coefficients.size(); ++k) {
    machine.vectors.push_back(k);
    machine.coefficients.push_back(coefficients[k]);
    machine.bounded.push_back(0);
  }
  machine.centredBias = newton->bias() - innerProduct(coefficients, factor.first());
  machine.margin = 1 / std::sqrt(std::max(0.0, newton->squaredNorm()));
  machine.objective = newton->squaredNorm() / 2 +
                      innerProduct(problem.bound, loss(Loss::Logistic, problem.y * newton->f(), 0));
  machine.slope = 1;
  // The bias that goes with uncentred points is what their shares lack of f, at any one place.
  const Matrix place = gather(model.supportVectors, {0});
  machine.bias = scaledValues(model, 0, place)[0] - shares(model, 0, place).sum;
  return std::move(model);
}

}  // namespace svm
