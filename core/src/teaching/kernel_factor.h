#pragma once

#include <vector>

#include "kernel/points.h"

namespace svm {

/// Explicit coordinates for some points in the kernel's space, by Cholesky's method with diagonal pivoting.
/// They are measured from the first point. That changes no f whose coefficients sum to 0, beyond its bias.
class KernelFactor {
 public:
  /// It stops where no inner product is off by more than `tolerance`, or by more than rounding.
  KernelFactor(Points points, double tolerance);

  /// Adds a coordinate. Returns false where none is left to add.
  bool grow();

  /// Each holds one coordinate of every point. The earlier ones matter more.
  [[nodiscard]] const std::vector<Array>& coordinates() const { return coordinates_; }
  /// K between the first point and each point.
  [[nodiscard]] const Array& first() const { return first_; }
  /// The largest |K|.
  [[nodiscard]] double largest() const { return largest_; }

 private:
  Points points_;
  Array first_;
  Array missing_;  ///< What the coordinates so far lack of each point's squared length.
  double largest_ = 0;
  double tolerance_;
  std::vector<Array> coordinates_;
};

/// Σ a·b. This and the next are out of line to keep the WebAssembly small.
double innerProduct(const Array& a, const Array& b);
/// to += factor·from.
void addMultiple(Array& to, double factor, const Array& from);

}  // namespace svm
