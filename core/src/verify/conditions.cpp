#include "verify/conditions.h"

#include <algorithm>
#include <cmath>

namespace svm {

double roundingFloor(const Points& points, double mass) {
  // The solver asks its sums for a sixteenth of the tolerance, and the quick routes take a few hundred
  // operations besides one for each term.
  constexpr double kHeadroom = 16;
  constexpr double kOperations = 256;
  const double relative = points.rounding() + (static_cast<double>(points.size()) + kOperations) * kRoundoff;
  return kHeadroom * relative * mass * points.norms().maxCoeff() + kTiny;
}

double oneClassTolerance(double tolerance, double rho, double floor) {
  // Even the loosest tolerance must leave distant points outside.
  constexpr double kMostOfRho = 0.5;
  return std::min(tolerance, std::max(std::min(tolerance, kMostOfRho) * std::abs(rho), floor));
}

}  // namespace svm
