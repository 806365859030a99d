#pragma once

#include <optional>

#include "budget.h"
#include "kernel/points.h"
#include "solver/problem.h"
#include "solver/vertex.h"

namespace svm {

/// Finds a start close to the answer, for a kernel with few explicit features.
///
/// At the optimum each β is a step function of its residual. With a ramp in place of the step, w and the
/// levels minimise a smooth function of a few unknowns, and Newton's method moves every β at once, where the
/// solver would move them one at a time. The ramp narrows until few variables are left on it.
class Smoothing {
 public:
  static bool suits(const Points& points, const Problem& problem, double bytes);
  /// For a problem that suits: the work that the solver should first try without it. With few support
  /// vectors, that finishes before a few Hessians of many features would.
  static double trialWork(const Points& points, const Problem& problem);

  Smoothing(const Points& points, const Problem& problem);

  /// Returns whether it has finished.
  bool step(Budget& budget);
  /// A β within the box, whose sums are nearly right. There is none if Newton's method failed.
  [[nodiscard]] std::optional<Array> start() const;

 private:
  bool newtonStep();
  [[nodiscard]] Matrix hessian() const;
  [[nodiscard]] double search(const Array& direction, const Array& change, double slope) const;
  [[nodiscard]] bool lastWidth() const;
  void narrow();
  void settleAllBut(const Indexes& kept);
  void updateBeta();

  Index features_;
  Array unknowns_;  ///< w, and then the groups' levels.
  Array settled_;   ///< Σβ·row over the settled variables, less the groups' sums.
  Array answer_;    ///< The settled variables' β.
  double width_;    ///< A variable is on the ramp while its residual is this close to its level.
  Index sample_;    ///< How many variables of the ramp go into the Hessian.
  int narrowings_ = 0;
  int steps_ = 0;
  Index onLastRamp_ = 0;
  std::optional<Vertex> vertex_;

  // The variables that are not settled. `ramp_` counts among these.
  Indexes variables_;
  Indexes ramp_;
  Matrix rows_;     ///< A variable's features, and then a 1 for its group.
  Array residual_;  ///< Less the level.
  Array lower_;
  Array upper_;
  Array beta_;
};

}  // namespace svm
