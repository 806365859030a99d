#pragma once

#include <map>
#include <utility>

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

  Painter(Axis x, Axis y) : x_(x), y_(y) {}

  /// Paints the rows of the view from `top` onwards.
  void paint(const Slice& slice, Index top, Pixels pixels);

 private:
  struct Tile {
    Index left;
    Index top;
    Index width;
    Index height;
  };

  /// Interpolation along one side of a tile.
  struct Rule {
    Array nodes;      ///< In pixels from the first.
    Matrix toPixels;  ///< One row a pixel, one column a node.
    Eigen::MatrixXf toPixelsQuickly;
    Matrix toTail;  ///< The last two coefficients. It has no rows where the rule is exact.
  };

  const Rule& rule(Index pixels, Index degree);
  void paint(const Slice& slice, const Slice::Part& outer, const Tile& tile, Index top, Pixels& pixels);
  void halve(const Slice& slice, const Slice::Part& part, const Tile& tile, bool sideways, Index top,
             Pixels& pixels);

  Axis x_;
  Axis y_;
  std::map<std::pair<Index, Index>, Rule> rules_;
};

}  // namespace svm
