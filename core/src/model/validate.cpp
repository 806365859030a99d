#include <algorithm>
#include <cmath>
#include <functional>

#include "checks.h"
#include "formula/program.h"
#include "numeric.h"
#include "svm/model.h"

namespace svm {
namespace {

void expect(bool holds, const char* fault) {
  if (!holds) throw Error(ErrorCode::InvalidInput, std::string("The model is damaged: ") + fault + ".");
}

bool ascendingBelow(const Indexes& indexes, Index limit) {
  return indexes.empty() || (indexes.front() >= 0 && indexes.back() < limit &&
                             std::ranges::adjacent_find(indexes, std::greater_equal()) == indexes.end());
}

void validate(const Machine& machine, const Model& model) {
  expect(machine.coefficients.size() == machine.vectors.size() &&
             machine.bounded.size() == machine.vectors.size(),
         "a machine's lists differ in length");
  expect(ascendingBelow(machine.vectors, std::ssize(model.support)),
         "a machine names a missing support vector");
  const ConstValues coefficients(machine.coefficients.data(), std::ssize(machine.coefficients));
  expect(finite(coefficients) && std::isfinite(machine.bias) && std::isfinite(machine.centredBias),
         "a coefficient or bias is not finite");
  expect(machine.slope >= 0 && std::isfinite(machine.slope + machine.intercept), "a sigmoid is not valid");
  if (model.parameters.type != Type::OneClassification) {
    expect(std::abs(coefficients.sum()) <= 1e-6 * (1 + coefficients.abs().sum()),
           "a machine's coefficients do not add up to 0");
  }
}

}  // namespace

void validate(const Model& model) {
  const Index columns = model.mean.size();
  expect(columns > 0, "it has no columns");
  checkParameters(model.parameters, columns);
  const bool precomputed = model.parameters.kernel == KernelType::Precomputed;
  expect(model.supportVectors.cols() == (precomputed ? 1 : columns) &&
             model.origin.size() == coordinatesOf(model.parameters, model.supportVectors.cols()),
         "its parts differ in their number of columns");
  checkScaling(model.scaling, model.origin.size());
  expect(model.weights.size() == 0 || (model.weights.size() == model.rows && (model.weights >= 0).all()),
         "its weights do not match its rows");
  expect(model.parameters.gamma.has_value(), "it has no gamma");
  expect(finite(model.origin) && finite(model.mean) && finite(model.supportVectors),
         "a coordinate is not finite");
  expect(
      model.supportVectors.rows() == std::ssize(model.support) && ascendingBelow(model.support, model.rows),
      "its support vectors do not match their rows");

  expect(!precomputed ||
             (columns == model.rows && std::ranges::equal(model.support, model.supportVectors.col(0))),
         "its support vectors are not rows of its matrix");

  const Index classes = std::ssize(model.classes);
  expect(classifies(model.parameters.type) ? classes >= 2 && classes <= kMaxClasses : classes == 0,
         "its classes do not suit its type");
  expect(std::ssize(model.classWeights) == classes, "its weights do not match its classes");
  expect(std::ssize(model.machines) == std::max<Index>(1, classes * (classes - 1) / 2),
         "its machines do not match its classes");
  expect(model.parameters.type == Type::OneClassification
             ? model.threshold <= 0 && model.threshold >= -model.parameters.tolerance
             : model.threshold == 0,
         "its threshold does not suit its type and tolerance");
  for (const Machine& machine : model.machines) validate(machine, model);
}

}  // namespace svm
