#pragma once

#include <array>
#include <cstdint>

#include "verify/certificate.h"

namespace svm {

enum class Outcome : std::uint8_t {
  Unfinished,
  Converged,   ///< The residuals meet the goal, their error bounds included.
  Unbounded,   ///< The objective falls for ever along a ray.
  NoMargin,    ///< ν-classification: ρ is too small to divide by.
  Unresolved,  ///< Rounding hides whatever violation is left, and is itself past the tolerance.
  Exhausted,   ///< It has done the most work that it may.
};

struct Solution {
  Outcome outcome;
  KnownSums sums;  ///< Each point's coefficient, and what is known of their sums.
  Array ray;  ///< Where it is unbounded: a change of the coefficients that lowers the objective for ever.
  std::array<double, 2> levels;
  double violation;    ///< Of an unfinished solve, with its error bound.
  double rounding;     ///< The error bound alone, at the variables that matter.
  double squaredNorm;  ///< βᵀKβ, which is ‖w‖².
  double objective;
};

}  // namespace svm
