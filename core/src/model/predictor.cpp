#include "model/predictor.h"

#include <numeric>
#include <utility>

#include "checks.h"
#include "model/probability.h"
#include "model/scaling.h"
#include "model/voting.h"
#include "sum/precise_sum.h"

namespace svm {
namespace {

constexpr double kExpansionBytes = 16e6;

Terms termsOf(const Model& model) {
  Indexes next(model.support.size() + 1, 0);
  for (const Machine& machine : model.machines) {
    for (const Index vector : machine.vectors) ++next[vector + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Terms::Term> terms(next.back());
  for (Index m = 0; m < std::ssize(model.machines); ++m) {
    const Machine& machine = model.machines[m];
    for (Index k = 0; k < std::ssize(machine.vectors); ++k) {
      terms[next[machine.vectors[k]]++] = {machine.vectors[k], m, machine.coefficients[k]};
    }
  }
  return {kernelPoints(model, model.supportVectors), std::move(terms), std::ssize(model.machines)};
}

}  // namespace

Predictor::Predictor(const Model& model, Index targets, Need need)
    : model_(model),
      need_(need),
      terms_(termsOf(model)),
      sum_(terms_, terms_.sources, {targets, need == Need::Signs ? 1e-3 : 1e-10, kExpansionBytes}) {}

Matrix Predictor::block(Matrix x) const {
  const Points targets = kernelPoints(model_, std::move(x));
  Matrix f = sum_.evaluate(targets);
  Eigen::RowVectorXd biases(f.cols());
  for (Index m = 0; m < f.cols(); ++m) biases[m] = model_.machines[m].centredBias;
  f.rowwise() += biases;

  // The training's certificate covers the precise sum, so fall back on it wherever the fast one may be off.
  const double allowed = model_.parameters.tolerance / 16;
  Array clearance = (f.col(0).array() - threshold(model_)).abs();
  for (Index m = 1; m < f.cols(); ++m) clearance = clearance.min(f.col(m).array().abs());
  if (need_ == Need::Values) clearance = allowed * clearance.max(1.0);
  const double error = sum_.error();
  for (Index i = 0; i < f.rows(); ++i) {
    if (error * targets.norms()[i] <= clearance[i]) continue;
    f.row(i) = preciseSum(terms_, targets, i).values.matrix().transpose() + biases;
  }
  if (!finite(f))
    throw Error(ErrorCode::Overflow, "f overflows float64 at a point this far from the training data.");
  if (regresses(model_.parameters.type))
    f = f.array() * model_.scaling.targetScale + model_.scaling.targetCenter;
  return f;
}

Matrix decisionValues(const Model& model, const Matrix& x) {
  checkPoints(x, model.origin.size());
  Matrix values(x.rows(), std::ssize(model.machines));
  Predictor(model, x.rows(), Predictor::Need::Values).forEachBlock(x, [&](Index start, const Matrix& f) {
    values.middleRows(start, f.rows()) = f;
  });
  return values;
}

Array predict(const Model& model, const Matrix& x) {
  if (regresses(model.parameters.type)) return decisionValues(model, x).col(0);
  checkPoints(x, model.origin.size());
  Array labels(x.rows());
  const Index classes = std::ssize(model.classes);
  Predictor(model, x.rows(), Predictor::Need::Signs).forEachBlock(x, [&](Index start, const Matrix& f) {
    for (Index i = 0; i < f.rows(); ++i) {
      labels[start + i] = classes == 0
                              ? static_cast<double>(f(i, 0) >= threshold(model))
                              : model.classes[vote(classes, [&](Index machine) { return f(i, machine); })];
    }
  });
  return labels;
}

Matrix probabilities(const Model& model, const Matrix& x) {
  requireProbabilities(model);
  checkPoints(x, model.origin.size());
  Matrix values(x.rows(), std::ssize(model.classes));
  Predictor(model, x.rows(), Predictor::Need::Values).forEachBlock(x, [&](Index start, const Matrix& f) {
    values.middleRows(start, f.rows()) = couple(model, f);
  });
  return values;
}

double predictionError(const Model& model, const Matrix& x, const Array& y) {
  if (x.rows() == 0) throw Error(ErrorCode::InvalidInput, "x has no rows to measure an error on.");
  checkTargets(y, x.rows(), model.parameters.type);
  const Array predicted = predict(model, x);
  if (regresses(model.parameters.type)) return (predicted - y).square().mean();
  const Index wrong = classifies(model.parameters.type) ? (predicted != y).count() : (predicted == 0).count();
  return static_cast<double>(wrong) / static_cast<double>(x.rows());
}

}  // namespace svm
