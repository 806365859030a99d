#include <algorithm>
#include <cmath>

#include "checks.h"
#include "overview/standard.h"
#include "svm/overview.h"

namespace svm {
namespace {

/// Rows are sampled until about this many operations are spent, within these bounds.
constexpr double kOperations = 2e7;
constexpr double kFewestRows = 2;
constexpr double kMostRows = 200;

/// For each column, the square of the change in f when it alone takes its step, summed over the machines.
Array changesByPredicting(const Model& model, const Matrix& row, const Array& steps) {
  constexpr Index kBlock = 256;
  const Matrix before = decisionValues(model, row);
  Array changes(steps.size());
  for (Index start = 0; start < steps.size(); start += kBlock) {
    Matrix moved = row.replicate(std::min(kBlock, steps.size() - start), 1);
    for (Index k = 0; k < moved.rows(); ++k) moved(k, start + k) += steps[start + k];
    const Matrix after = decisionValues(model, moved);
    for (Index k = 0; k < moved.rows(); ++k) changes[start + k] = (after.row(k) - before).squaredNorm();
  }
  return changes;
}

/// The same, for a kernel that needs only inner products and norms. A step changes one term of each.
Array changesByProducts(const Model& model, const Points& vectors, const Matrix& row, const Array& steps) {
  const Eigen::VectorXd point = kernelPoints(model, row).x().transpose();
  const Array products = vectors.x() * point;
  const double squaredNorm = point.squaredNorm();
  const ConstValues squaredNorms(vectors.squaredNorms().data(), vectors.size());
  Array before = products;
  fromProducts(vectors.kernel(), valuesOf(before), squaredNorms, squaredNorm);

  Array changes = Array::Zero(steps.size());
  Array after(vectors.size());
  for (Index c = 0; c < steps.size(); ++c) {
    const double step = steps[c] / model.scaling.scale[c];
    after = products + step * vectors.x().col(c).array();
    fromProducts(vectors.kernel(), valuesOf(after), squaredNorms, squaredNorm + step * (2 * point[c] + step));
    after = (after - before) * model.scaling.targetScale;
    for (const Machine& machine : model.machines) {
      double change = 0;
      for (Index j = 0; j < std::ssize(machine.vectors); ++j)
        change += machine.coefficients[j] * after[machine.vectors[j]];
      changes[c] += change * change;
    }
  }
  return changes;
}

}  // namespace

Array importance(const Model& model, const Matrix& x) {
  requireCoordinates(model.parameters);
  checkPoints(x, model.mean.size());
  require(x.rows() >= 1, "The number of rows", static_cast<double>(x.rows()), "at least 1");
  Array total = Array::Zero(x.cols());
  if (model.supportVectors.rows() == 0) return total;
  Array deviations = standardScaling(x).scale;
  for (Index c = 0; c < x.cols(); ++c) {
    if (x.col(c).minCoeff() == x.col(c).maxCoeff()) deviations[c] = 0;
  }

  const Points vectors = kernelPoints(model, model.supportVectors);
  const bool byProducts =
      model.parameters.transform.empty() && vectors.kernel()->argument != KernelFunction::Argument::Points;
  const double perRow =
      static_cast<double>(model.supportVectors.size()) *
      static_cast<double>(byProducts ? std::max<Index>(1, std::ssize(model.classes)) : x.cols());
  const Indexes rows =
      sampleRows(x.rows(), static_cast<Index>(std::clamp(kOperations / perRow, kFewestRows, kMostRows)));
  for (const Index row : rows) {
    // Steps go up and down by turns, so that neither side of the data is favoured.
    deviations = -deviations;
    total += byProducts ? changesByProducts(model, vectors, x.row(row), deviations)
                        : changesByPredicting(model, x.row(row), deviations);
  }
  return (total / static_cast<double>(rows.size() * model.machines.size())).sqrt();
}

}  // namespace svm
