#pragma once

#include "kernel/not_finite.h"
#include "kernel/points.h"
#include "svm/model.h"
#include "training/dataset.h"

namespace svm {

/// How many folds the probabilities are fitted on.
inline constexpr Index kProbabilityFolds = 5;

/// A data set's rows as one kernel sees them, under one scaling. The machines, folds and costs that are
/// trained in one Space share its kernel values.
class Space {
 public:
  /// The parts of a model that say where its kernel sees a point: the parameters, scaling, origin and mean.
  static Model frameOf(const Dataset& data, const Options& options);

  /// Whether the options give the scaling, so that it is the same for any choice of rows.
  static bool fixesScaling(const Options& options);

  /// How many models of one training can share a Space.
  static double modelsOf(const Options& options);

  /// So many `models` will be trained in it.
  Space(Model frame, const Dataset& data, const Options& options, double models);
  /// For one training, with the folds that can share it.
  Space(const Dataset& data, const Options& options);

  [[nodiscard]] Space subset(const Indexes& rows) const;
  [[nodiscard]] const Model& frame() const { return frame_; }
  [[nodiscard]] const Points& points() const { return points_; }
  /// Names the caller's rows for two of these points.
  [[nodiscard]] Error locate(const NotFinite& fault) const { return fault.among(points_.x(), rows_); }
  /// The memory that is left for a solver on `machine`, which came from `points().forMachine`.
  [[nodiscard]] double bytesFor(const Points& machine) const;

 private:
  Space(const Space& whole, Points points);

  Model frame_;
  Points points_;
  Indexes rows_;  ///< In a subset, each point's row in the whole.
  double cacheBytes_;
  double dataBytes_;
  double gramBytes_;  ///< What all the kernel values would take.
};

}  // namespace svm
