#pragma once

#include <vector>

#include "budget.h"
#include "svm/matrix.h"

namespace svm {

/// Minimises ½‖w‖² + Σ cost·log(1 + exp(−y·f)) over w and b, where f = w·z + b, by Newton's method.
/// Conjugate gradients find each step, so a step's cost grows only linearly with the number of coordinates.
class LogisticNewton {
 public:
  /// Each of `coordinates` holds one coordinate of every z. It ends when the gradient is within `tolerance`.
  LogisticNewton(const std::vector<Array>& coordinates, Array y, Array costs, double tolerance);

  /// Returns whether it has finished.
  bool step(Budget& budget);

  /// cost·y·(the probability of the wrong class) for each point. At the optimum, w = Σ coefficient·z.
  [[nodiscard]] const Array& coefficients() const { return coefficients_; }
  [[nodiscard]] double bias() const { return unknowns_[0]; }
  [[nodiscard]] double squaredNorm() const;
  [[nodiscard]] const Array& f() const { return f_; }

 private:
  /// What unknown k multiplies at each point. The first unknown is b, and the rest are w.
  [[nodiscard]] const Array& column(Index k) const { return k == 0 ? ones_ : coordinates_[k - 1]; }
  [[nodiscard]] Array valuesAlong(const Array& direction) const;
  /// w from `direction`, plus Σ weight·(1, z).
  [[nodiscard]] Array gathered(const Array& direction, const Array& weights) const;
  [[nodiscard]] Array preconditioned(const Array& residual) const;

  /// Finds the gradient, and starts on a step unless that is small enough. Returns whether it has.
  bool beginStep(Budget& budget);
  /// One iteration of conjugate gradients. Returns whether the step is now good enough to take.
  bool refineStep();
  void takeStep();

  const std::vector<Array>& coordinates_;
  Array y_;
  Array costs_;
  double tolerance_;
  Array ones_;
  Array unknowns_;
  Array f_;
  Array coefficients_;
  Index steps_ = 0;

  Array curvatures_;  ///< Of each point's loss.
  Matrix leading_;    ///< A Cholesky factor of the Hessian's block for the first unknowns.
  Array diagonal_;    ///< The Hessian's, which stands in for the rest of it.
  Array step_;
  Array residual_;
  Array search_;
  double alignment_ = 0;   ///< The residual times its preconditioned self.
  double goal_ = 0;        ///< For the residual's squared length.
  Index refinements_ = 0;  ///< How many more this step may have. 0 between steps.
};

}  // namespace svm
