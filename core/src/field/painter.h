#pragma once

#include "field/rules.h"
#include "field/slice.h"

namespace svm {

/// Fills pixels with f by interpolating it, tile by tile, from a small Chebyshev grid.
///
/// f is analytic, so its Chebyshev coefficients fall geometrically once a tile is only a few of the kernel's
/// length scales wide. A tile is halved until it is that small and its last coefficients are negligible.
/// A tile with no more pixels than nodes is summed exactly.
class Painter {
 public:
  /// One column a row of pixels.
  using Pixels = Eigen::Map<Eigen::MatrixXf>;

  /// Errors may grow with |f| where that is over `unit`.
  Painter(Axis x, Axis y, double unit = 1) : x_(x), y_(y), unit_(unit) {}

  /// Paints the rows of the view from `top` onwards.
  void paint(const Slice& slice, Index top, Pixels pixels);

 private:
  void paint(const Slice& slice, const Slice::Part& outer, const Tile& tile, Index top, Pixels& pixels);
  void halve(const Slice& slice, const Slice::Part& part, const Tile& tile, bool sideways, Index top,
             Pixels& pixels);

  Axis x_;
  Axis y_;
  double unit_;
  Rules rules_;
};

}  // namespace svm
