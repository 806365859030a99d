#pragma once

#include "kernel/points.h"
#include "svm/model.h"

namespace svm {

/// What makes a machine optimal, in the textbook's terms and with nothing taken from the solver.
///
/// Each row has a coefficient β, whose size is α. With y = ±1 and f = Σβ·K + b, a classifier is optimal when
/// Σβ = 0, β has the sign of y, α is within its bound, and
///
///   y·f ≥ 1 wherever α is below its bound,   y·f ≤ 1 wherever α is above 0.
///
/// One class has f ≥ 0 and f ≤ 0 there, and Σβ = ν·Σbound. A regression has |y − f| ≤ ε wherever α is below
/// its bound, and sign(β)·(y − f) ≥ ε wherever α is above 0. ν-classification multiplies the bounds by
/// whatever makes Σα = ν·Σbound. ν-regression chooses ε, with Σα ≤ ν·Σbound, and equality unless ε is 0.
struct Conditions {
  Type type;
  double nu;
  double tolerance;
  Array y;       ///< ±1 for classes, 0 for one class, or a regression's scaled target.
  Array bounds;  ///< The most that each α may be.
};

/// An error in f that an ordinary float64 sum over these points is sure to stay well within.
/// `mass` is Σα·norm.
double roundingFloor(const Points& points, double mass);

/// How closely a one-class machine must meet its conditions, and so how far below 0 its f counts as inside.
/// Far from the data f = −ρ, so an error as large as ρ would put every point inside.
double oneClassTolerance(double tolerance, double rho, double floor);

}  // namespace svm
