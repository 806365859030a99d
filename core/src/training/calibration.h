#pragma once

#include <array>
#include <optional>
#include <vector>

#include "training/folds.h"

namespace svm {

/// Fits what a trained model needs for probabilities, on values from folds: Platt's sigmoid for each machine
/// of a classifier, or a regression's `sigma`.
class Calibration {
 public:
  /// The data and the model must outlive it. `space` is the one in which the model was trained.
  Calibration(const Dataset& data, Options options, const Space& space, Model& model);

  /// Returns whether it has finished, and written its result into the model.
  bool step(Budget& budget);
  [[nodiscard]] double progress() const { return folds_ ? folds_->progress() : 1; }

 private:
  void collect(const Predictor& predictor, const Points& targets, const Indexes& rows);

  const Dataset& data_;
  Options options_;
  Model& model_;
  std::optional<Folds> folds_;  ///< A single row has none.
  /// For each machine, the held-out f of its earlier and its later class. A regression keeps residuals.
  std::vector<std::array<std::vector<double>, 2>> heldOut_;
};

}  // namespace svm
