#pragma once

#include <optional>

#include "training/machine_fit.h"

namespace svm {

/// Tries to get a classifier of a few rows certified by direct SMO, in one go. Where that falls short it
/// gives nothing, and `headStart`, which may be empty, becomes the point that it reached.
std::optional<Answer> fitDirectly(const Parameters& parameters, const Task& task, const Points& points,
                                  MachineFit::HeadStart& headStart, Budget& budget);

}  // namespace svm
