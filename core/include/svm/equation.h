#pragma once

#include <optional>
#include <vector>

#include "svm/matrix.h"
#include "svm/model.h"

namespace svm {

/// A machine's f, multiplied out in the data's own units, or in those of z where there is a transform.
struct Equation {
  struct Term {
    Indexes factors;  ///< The columns that it multiplies together: {0, 0, 1} is x₁²x₂.
    double coefficient = 0;
  };

  std::vector<Term>
      terms;  ///< The highest order first. Those that are 0, to the training's tolerance, are left out.
  /// Where simple fractions fit f within four times that tolerance, the coefficients are those, and this is
  /// their denominator.
  std::optional<double> denominator;
};

/// Nothing unless the kernel is a polynomial in x·x′, with at most kMaxFeatures terms.
std::optional<Equation> equation(const Model& model, Index machine);

}  // namespace svm
