#include "model/scaling.h"
#include "svm/teaching.h"
#include "teaching/machine.h"

namespace svm {
namespace {

/// Training may measure points from another origin, which leaves f alone but changes each term of it.
Points uncentred(const Model& model, const Matrix& x) {
  requireCoordinates(model.parameters);
  checkPoints(x, model.mean.size());
  Model shell;
  shell.parameters = model.parameters;
  shell.scaling = model.scaling;
  shell.origin = Array::Zero(model.origin.size());
  return kernelPoints(shell, x);
}

}  // namespace

Array scaledValues(const Model& model, Index machine, const Matrix& x) {
  Model single = model;
  single.machines.assign(1, machineAt(model, machine));
  single.scaling.targetCenter = 0;
  single.scaling.targetScale = 1;
  return decisionValues(single, x).col(0);
}

Shares shares(const Model& model, Index machine, const Matrix& place) {
  const Machine& terms = machineAt(model, machine);
  require(place.rows() == 1, "The number of places", static_cast<double>(place.rows()), "1");
  const Points vectors = uncentred(model, gather(model.supportVectors, terms.vectors));
  Shares result{Array(vectors.size()), Array(vectors.size())};
  vectors.column(uncentred(model, place), 0, valuesOf(result.kernel));
  for (Index k = 0; k < vectors.size(); ++k) {
    result.shares[k] = terms.coefficients[k] * result.kernel[k];
    result.sum += result.shares[k];
  }
  result.f = result.sum + terms.bias;
  return result;
}

Array normal(const Model& model, Index machine) {
  const Machine& terms = machineAt(model, machine);
  if (!makeKernel(model.parameters)->linear())
    throw Error(ErrorCode::InvalidInput, "Only the linear kernel has a w among the data's own columns.");
  const Points vectors = kernelPoints(model, model.supportVectors);
  Array w = Array::Zero(model.origin.size());
  for (Index c = 0; c < w.size(); ++c) {
    for (std::size_t k = 0; k < terms.vectors.size(); ++k)
      w[c] += terms.coefficients[k] * vectors.x()(terms.vectors[k], c);
  }
  return w;
}

Matrix dualMatrix(const Model& model, const Matrix& x, const Array& signs) {
  require(x.rows() <= kMaxDualRows, "The number of rows", static_cast<double>(x.rows()), "at most 2000");
  checkTargets(signs, x.rows(), Type::CClassification);
  const Points points = uncentred(model, x);
  Matrix q(x.rows(), x.rows());
  for (Index m = 0; m < q.cols(); ++m) {
    points.column(points, m, columnOf(q, m));
    for (Index n = 0; n < q.rows(); ++n) q(n, m) *= signs[n] * signs[m];
  }
  return q;
}

Matrix lift(const Model& model, Index machine, const Matrix& x) {
  if (!makeKernel(model.parameters)->hasDegree(2) || !model.parameters.transform.empty())
    throw Error(ErrorCode::InvalidInput,
                "A lift needs the quadratic kernel, or a polynomial of degree 2, and no transform.");
  const Array f = scaledValues(model, machine, x);
  // The second-order part of f is (f(x) + f(−x)) / 2 − f(0). The last row is that 0.
  const Index n = x.rows();
  Matrix mirrored(n + 1, x.cols());
  for (Index c = 0; c < x.cols(); ++c) {
    mirrored(n, c) = model.scaling.center[c];
    for (Index i = 0; i < n; ++i) mirrored(i, c) = 2 * mirrored(n, c) - x(i, c);
  }
  const Array opposite = scaledValues(model, machine, mirrored);
  Matrix lifted(n, 2);
  for (Index i = 0; i < n; ++i) {
    lifted(i, 0) = (f[i] + opposite[i]) / 2 - opposite[n];
    lifted(i, 1) = lifted(i, 0) - f[i];
  }
  return lifted;
}

}  // namespace svm
