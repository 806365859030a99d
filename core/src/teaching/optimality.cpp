#include <algorithm>
#include <array>
#include <cmath>

#include "mercer/admission.h"
#include "model/scaling.h"
#include "model/voting.h"
#include "svm/teaching.h"
#include "teaching/machine.h"

// Each formulation has f = Σβ·K + b, and an edge for each point: the value of f that puts it on its margin
// or its tube. The primal is ½‖w‖² + Σ bound·slack, and the dual Σβ·edge − ½‖w‖². The ν formulations are
// read as the C or ε problem that has the same f.

namespace svm {
namespace {

/// Fills in the rows, their y and their bounds, and leaves every α at 0.
Optimality membersOf(const Model& model, Index machine, const Array& y) {
  const Type type = model.parameters.type;
  std::array<Index, 2> pair{};
  forEachPair(std::ssize(model.classes), [&](Index m, Index a, Index b) {
    if (m == machine) pair = {a, b};
  });
  Optimality result;
  result.rows = indexesWhere(model.rows, [&](Index row) {
    return !classifies(type) || y[row] == model.classes[pair[0]] || y[row] == model.classes[pair[1]];
  });
  const Index n = std::ssize(result.rows);
  for (Array* values :
       {&result.y, &result.alpha, &result.bound, &result.score, &result.slack, &result.biases})
    values->setZero(n);
  result.cases.resize(n);
  for (Index i = 0; i < n; ++i) {
    result.y[i] = result.bound[i] = 1;
    if (regresses(type)) {
      result.y[i] = (y[i] - model.scaling.targetCenter) / model.scaling.targetScale;
      result.bound[i] = model.parameters.cost;
    } else if (classifies(type)) {
      const bool later = y[result.rows[i]] == model.classes[pair[1]];
      result.y[i] = later ? 1 : -1;
      result.bound[i] = model.parameters.cost * model.classWeights[pair[later ? 1 : 0]];
    }
    if (model.weights.size() > 0) {
      const double weight = model.weights[result.rows[i]];
      result.bound[i] = weight == 0 ? 0 : weight * result.bound[i];
    }
  }
  return result;
}

}  // namespace

Optimality optimality(const Model& model, Index machine, const Matrix& x, const Array& y) {
  const Machine& terms = machineAt(model, machine);
  const Type type = model.parameters.type;
  require(x.rows() == model.rows, "The number of rows", static_cast<double>(x.rows()),
          "the number that the model was trained on");
  checkTargets(y, x.rows(), type);
  Optimality result = membersOf(model, machine, y);
  const Array f = scaledValues(model, machine, gather(x, result.rows));
  const double tube = model.tube / model.scaling.targetScale;
  const double total = totalAlpha(terms);

  double norm = 0;
  double reward = 0;
  double penalty = type == Type::OneClassification ? terms.bias * total : 0;
  double leastScore = kInfinity;
  std::size_t k = 0;
  for (Index i = 0; i < f.size(); ++i) {
    double beta = 0;
    if (k < terms.vectors.size() && model.support[terms.vectors[k]] == result.rows[i]) {
      beta = terms.coefficients[k];
      result.cases[i] = 1 + terms.bounded[k++];
    }
    // ν-classification has Σα = νN before it is divided by ρ, with a bound of 1.
    if (type == Type::NuClassification)
      result.bound[i] = total / (model.parameters.nu * static_cast<double>(f.size()));
    const double margin = classifies(type) ? 1 : 0;
    const double score = regresses(type) ? result.y[i] - f[i] : result.y[i] * f[i];
    const double edge =
        regresses(type) ? result.y[i] - std::copysign(tube, beta == 0 ? score : beta) : margin * result.y[i];
    result.alpha[i] = std::abs(beta);
    result.score[i] = score;
    result.slack[i] = std::max(0.0, regresses(type) ? std::abs(score) - tube : margin - score);
    result.biases[i] = edge - f[i] + terms.bias;
    norm += beta * (f[i] - terms.centredBias) / 2;
    reward += beta * edge;
    if (result.bound[i] < kInfinity) penalty += result.bound[i] * result.slack[i];
    if (result.bound[i] > 0) leastScore = std::min(leastScore, score);
  }
  if (!makeKernel(model.parameters)->definite && !definiteOn(trainingPoints(model, x, result.rows)))
    return result;

  // A hard margin allows no slack, so its primal point is (w, b) stretched until every y·f is at least 1.
  if (type == Type::CClassification && model.parameters.cost == kInfinity && leastScore < 1)
    penalty = leastScore > 0 ? norm / (leastScore * leastScore) - norm : kInfinity;
  result.margin = 1 / std::sqrt(2 * std::max(norm, 0.0));
  result.norm = norm;
  result.penalty = penalty;
  result.primal = norm + penalty;
  result.dual = reward - norm;
  result.gap = (norm + penalty) - (reward - norm);
  return result;
}

}  // namespace svm
