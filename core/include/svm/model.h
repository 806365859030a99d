#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "svm/matrix.h"
#include "svm/options.h"

namespace svm {

/// One function f(x) = Σ coefficient·K(x, support vector) + bias, on the scaled data.
struct Machine {
  Indexes vectors;                    ///< Ascending rows of Model::supportVectors.
  std::vector<double> coefficients;   ///< α·y for each.
  std::vector<std::uint8_t> bounded;  ///< Whether each α is at its upper bound.
  double bias = 0;
  double centredBias = 0;        ///< The bias that goes with points measured from Model::origin.
  double objective = 0;          ///< ½αᵀQα + pᵀα.
  std::optional<double> margin;  ///< 1/‖w‖. Only a definite kernel has it here; for others, see `optimality`.
  double kktViolation = 0;       ///< With the bound on the error in computing it.
  /// Platt's sigmoid: the later class has probability 1 / (1 + exp(−(slope·f + intercept))).
  double slope = 0;
  double intercept = 0;
};

struct CrossValidation {
  double error = 0;           ///< The share predicted wrongly, or the mean squared error.
  std::vector<double> folds;  ///< The same for each fold.
};

/// Plain data: everything that prediction needs.
struct Model {
  Parameters parameters;
  bool optimal = true;  ///< False only where the caller stopped the training.
  Scaling scaling;
  /// Subtracted after scaling, where the kernel ignores shifts, so that distant data loses no digits.
  Array origin;
  Array mean;                   ///< Of the training rows, in their own units.
  Index rows = 0;               ///< How many it was trained on.
  std::vector<double> classes;  ///< Ascending. Empty for regression and one class.
  std::vector<double> classWeights;
  Array weights;          ///< Of the training rows, or empty.
  Indexes support;        ///< The training row of each support vector, ascending.
  Matrix supportVectors;  ///< In the data's own units. For a precomputed kernel, their row numbers.
  /// One for each pair of classes, in the order (0,1), (0,2), …, (1,2), …; else just one.
  std::vector<Machine> machines;
  double tube = 0;  ///< Regression: the tube's half-width in y's units.
  /// One class: a point is inside where f is at least this. It is just below 0, to take in the boundary.
  double threshold = 0;
  bool degenerate = false;   ///< One class: f is 0 everywhere, within rounding, so every point is inside.
  bool probability = false;  ///< Whether the machines' sigmoids, or else `sigma`, were fitted.
  double sigma = 0;          ///< Regression: the scale of a Laplace law for the residuals.
  std::optional<CrossValidation> crossValidation;
};

/// One row a point, one column a machine. Positive favours the later class. Regression is in y's units.
Matrix decisionValues(const Model& model, const Matrix& x);

/// Class labels, or fitted values, or for one class 1 inside and 0 outside.
Array predict(const Model& model, const Matrix& x);

/// `predict` for the x and y that the model was trained on. It is quicker, because a row whose α is below its
/// bound in every machine is known to be classified rightly.
Array fitted(const Model& model, const Matrix& x, const Array& y);

/// One row a point, one column a class.
Matrix probabilities(const Model& model, const Matrix& x);

/// The share of rows predicted wrongly (for one class, called outliers), or the mean squared error.
double predictionError(const Model& model, const Matrix& x, const Array& y);

/// Throws unless the parts of a model from outside fit together.
void validate(const Model& model);

}  // namespace svm
