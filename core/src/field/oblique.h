#pragma once

#include "field/slice.h"

namespace svm {

/// A view along any two directions, restated as a view along the first two of four columns.
///
/// A kernel of inner products and distances ignores rotations. So the columns can be these: two at right
/// angles within the plane, the one from the origin to the plane, and the length of the part of a point that
/// lies outside those three.
struct Oblique {
  /// `supportVectors` and `place`, the view's `at`, are as the kernel sees them.
  Oblique(const Model& model, const View& view, const Matrix& supportVectors, const Array& place);

  Matrix vectors;
  Array at;
  /// The directions need not be at right angles. A pixel's first column is its place on `x`, plus `shear`
  /// times its place on `y`.
  Axis x{};
  Axis y{};
  double shear = 0;
};

}  // namespace svm
