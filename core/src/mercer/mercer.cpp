#include "svm/mercer.h"

#include <utility>

#include "checks.h"
#include "kernel/not_finite.h"
#include "mercer/values.h"
#include "mercer/witness.h"
#include "model/scaling.h"
#include "model/transform.h"

namespace svm {
namespace {

/// A model with the transform and scaling, but no machines. It is set up as one class, which needs no y and
/// moves the origin only where that leaves K unchanged.
Model untrained(Matrix& x, const Options& given) {
  Options options;
  static_cast<Parameters&>(options) = given;
  options.type = Type::OneClassification;
  options.scale = given.scale;
  checkTraining(x, {}, options);
  std::shared_ptr<const Matrix> matrix = takeMatrix(x, options);
  return frameOf(x, {}, options, std::move(matrix));
}

/// Gives `use` the rows as the kernel sees them.
template <class Use>
auto withPoints(Matrix x, const Options& options, const Use& use) {
  if (x.rows() > kMaxMercerRows) {
    throw Error(ErrorCode::TooLarge, "x has " + text(x.rows()) +
                                         " rows, and the limit for a kernel's matrix is " +
                                         text(kMaxMercerRows) + ".");
  }
  const Model model = untrained(x, options);
  const Points points = kernelPoints(model, x);
  try {
    return use(points);
  } catch (const NotFinite& fault) {
    throw fault.among(points.x());
  }
}

}  // namespace

Mercer mercer(Matrix x, const Options& options) {
  return withPoints(std::move(x), options, [](const Points& points) {
    Mercer result{.asymmetry = findAsymmetry(points, points.size())};
    const Matrix values = matrixOf(points);
    result.eigenvalues = eigenvaluesOf((values + values.transpose()) / 2).reverse();
    result.witness = findWitness(points, true);
    result.symmetric = !result.asymmetry;
    result.valid = result.symmetric && !result.witness;
    return result;
  });
}

Matrix kernelMatrix(Matrix x, const Options& options) {
  return withPoints(std::move(x), options, [](const Points& points) { return matrixOf(points); });
}

Model similarityTo(const Matrix& pin, const Matrix& x, const Options& options) {
  requireCoordinates(options);
  Matrix rows = x;
  Model model = untrained(rows, options);
  require(pin.rows() == 1, "The number of pins", static_cast<double>(pin.rows()), "1");
  checkPoints(pin, x.cols());
  model.support = {0};
  model.supportVectors = pin;
  model.machines = {Machine{.vectors = {0}, .coefficients = {1}, .bounded = {0}}};
  return model;
}

Matrix transformed(const Matrix& x, const Parameters& parameters) {
  checkParameters(parameters, x.cols());
  checkPoints(x, x.cols());
  Parameters filled = parameters;
  filled.gamma = gammaOf(parameters, x.cols());
  return checkedTransform(filled, x);
}

}  // namespace svm
