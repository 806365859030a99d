#pragma once

#include <memory>

#include "svm/matrix.h"
#include "svm/options.h"

// How good a model is on points that it has not seen, and how good any model could be.

namespace svm {

/// What each threshold on f would call positive. Entry k counts the rows with f ≥ thresholds[k].
struct Roc {
  Array thresholds;  ///< Infinity, and then the distinct values of f, descending.
  Array truePositives;
  Array falsePositives;
  double area = 0;              ///< Under the ROC curve, by trapezoids.
  double averagePrecision = 0;  ///< Σ precision × the step in recall.
};

/// A row is positive where its sign is +1, and negative where it is −1. There must be some of each.
Roc roc(const Array& f, const Array& signs);

/// For each row, what the model that was trained without its fold says.
struct OutOfFold {
  Matrix decisionValues;
  Array predicted;
};

/// Cross-validates on the folds of `train` and `tune`: `options.cross` of them, or else 10.
/// Once `options.timeLimit` has passed, `step` throws TimeLimit.
class CrossPrediction {
 public:
  CrossPrediction(Matrix x, Array y, const Options& options);
  ~CrossPrediction();

  /// Does about `work` units, each roughly a nanosecond. Returns whether it has finished.
  bool step(double work);
  [[nodiscard]] double progress() const;
  /// Call once, after finishing.
  OutOfFold take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A law of points in a plane: choose a part by its weight, then a place evenly in that part, and add
/// Gaussian noise. Each array has one entry a part.
struct Mixture {
  Matrix centres;
  Array classes;  ///< From 0.
  Array weights;
  Array radii;  ///< Above 0 for a disc.
  Array sides;  ///< Above 0 for a square along the axes. With neither, the part is a single point.
  double deviation = 0;
};

struct BayesRule {
  Array classes;  ///< The most probable at each point.
  Array leads;    ///< The logarithm of its odds against the runner-up.
};

BayesRule bayes(const Mixture& mixture, const Matrix& x);

}  // namespace svm
