#pragma once

#include <cmath>

#include "checks.h"
#include "svm/model.h"

namespace svm {

inline const Machine& machineAt(const Model& model, Index machine) {
  require(machine >= 0 && machine < std::ssize(model.machines), "machine", static_cast<double>(machine),
          "the index of one of the model's machines");
  return model.machines[machine];
}

/// Σα.
inline double totalAlpha(const Machine& machine) {
  double total = 0;
  for (const double coefficient : machine.coefficients) total += std::abs(coefficient);
  return total;
}

/// One machine's f at each row of x, before a regression's y is scaled back.
Array scaledValues(const Model& model, Index machine, const Matrix& x);

}  // namespace svm
