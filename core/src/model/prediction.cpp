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
