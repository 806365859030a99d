#pragma once

#include "solver/solver.h"
#include "svm/error.h"
#include "training/dataset.h"
#include "training/formulation.h"

namespace svm {

inline bool hardMargin(const Parameters& parameters) {
  return parameters.type == Type::CClassification && std::isinf(parameters.cost);
}

/// Throws NotSeparable if one place holds two classes, which no kernel can separate.
void checkCoincidence(const Points& points, const Dataset& data);

/// For a witness that has passed the HullTest.
Error hullsMeet(const Task& task, const Array& witness);

/// Why a solve that did not end in a certified machine gives no model.
Error diagnose(const Parameters& parameters, const Solution& solution);

/// Whether some column, or a regression's y, is neither scaled nor of about that size already.
bool scalingMayHelp(const Dataset& data, const Options& options);

/// The changes of options that may make float64 precise enough for this problem.
std::vector<Remedy> remediesForRounding(const Dataset& data, const Options& options);

}  // namespace svm
