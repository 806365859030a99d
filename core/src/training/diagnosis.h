#pragma once

#include "solver/solver.h"
#include "svm/error.h"
#include "training/formulation.h"

namespace svm {

inline bool hardMargin(const Parameters& parameters) {
  return parameters.type == Type::CClassification && std::isinf(parameters.cost);
}

/// Throws NotSeparable if one place holds both of a pair's classes. No kernel can separate those.
void checkCoincidence(const Points& points, const Task& task);

/// Why a solution that is unbounded or unresolved gives no model, and what to do about it.
Error diagnose(const Parameters& parameters, const Task& task, const Points& points,
               const Solution& solution);

}  // namespace svm
