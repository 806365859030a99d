#include "checks.h"
#include "model/predictor.h"
#include "model/probability.h"

namespace svm {

Matrix decisionValues(const Model& model, const Matrix& x) {
  checkPoints(x, model.mean.size());
  Matrix values(x.rows(), std::ssize(model.machines));
  const Predictor predictor(model, x.rows(), Predictor::Need::AllValues);
  predictor.forEachBlock(x, [&](Index start, const Points& targets) {
    values.middleRows(start, targets.size()) = predictor.values(targets);
  });
  return values;
}

Array predict(const Model& model, const Matrix& x) {
  checkPoints(x, model.mean.size());
  Array labels(x.rows());
  const Predictor predictor(model, x.rows(), Predictor::Need::Labels);
  predictor.forEachBlock(x, [&](Index start, const Points& targets) {
    labels.segment(start, targets.size()) = predictor.labels(targets);
  });
  return labels;
}

Array fitted(const Model& model, const Matrix& x, const Array& y) {
  constexpr double kLoosest = 0.5;
  if (!model.optimal || model.classes.empty() || model.parameters.tolerance > kLoosest)
    return predict(model, x);
  require(x.rows() == model.rows, "The number of rows", static_cast<double>(x.rows()),
          "that of the training");
  checkTargets(y, x.rows(), model.parameters.type);
  // A row whose α is below its bound in every machine has y·f ≥ 1 − tolerance there, so it wins all its
  // votes. A row of weight 0 was in no machine.
  std::vector<char> doubtful(x.rows());
  for (Index row = 0; row < model.weights.size(); ++row)
    doubtful[row] = static_cast<char>(model.weights[row] == 0);
  for (const Machine& machine : model.machines) {
    for (std::size_t k = 0; k < machine.vectors.size(); ++k) {
      if (machine.bounded[k] != 0) doubtful[model.support[machine.vectors[k]]] = 1;
    }
  }
  const Indexes rows = indexesWhere(x.rows(), [&](Index row) { return doubtful[row]; });
  const Array predicted = predict(model, gather(x, rows));
  Array labels = y;
  for (Index k = 0; k < predicted.size(); ++k) labels[rows[k]] = predicted[k];
  return labels;
}

Matrix probabilities(const Model& model, const Matrix& x) {
  requireProbabilities(model);
  checkPoints(x, model.mean.size());
  Matrix values(x.rows(), std::ssize(model.classes));
  const Predictor predictor(model, x.rows(), Predictor::Need::AllValues);
  predictor.forEachBlock(x, [&](Index start, const Points& targets) {
    values.middleRows(start, targets.size()) = couple(model, predictor.values(targets));
  });
  return values;
}

double totalError(const Model& model, const Array& predicted, const Array& y) {
  if (regresses(model.parameters.type)) return (predicted - y).square().sum();
  return static_cast<double>(classifies(model.parameters.type) ? (predicted != y).count()
                                                               : (predicted == 0).count());
}

double predictionError(const Model& model, const Matrix& x, const Array& y) {
  if (x.rows() == 0) throw Error(ErrorCode::InvalidInput, "x has no rows to measure an error on.");
  checkTargets(y, x.rows(), model.parameters.type);
  return totalError(model, predict(model, x), y) / static_cast<double>(x.rows());
}

}  // namespace svm
