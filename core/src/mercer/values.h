#pragma once

#include <optional>

#include "kernel/points.h"
#include "svm/mercer.h"

namespace svm {

/// K between every two points. `errors` gets a bound on each value's error, if the kernel is bounded, and
/// else 0.
Matrix matrixOf(const Points& points, Matrix* errors = nullptr);

/// That bound for a kernel that is not bounded, by interval arithmetic.
Matrix roundingOf(const Points& points);

/// The pair for which K(u, v) and K(v, u) differ most, if by more than rounding. It compares every point with
/// `partners` others, and throws NotFinite for a value that is not finite, on the diagonal too.
std::optional<Asymmetry> findAsymmetry(const Points& points, Index partners);

}  // namespace svm
