#pragma once

#include <map>
#include <utility>

#include "svm/matrix.h"

namespace svm {

/// A rectangle of a view's pixels.
struct Tile {
  Index left;
  Index top;
  Index width;
  Index height;

  /// Its left and right halves, or its upper and lower.
  [[nodiscard]] std::pair<Tile, Tile> halves(bool sideways) const {
    if (sideways) return {{left, top, width / 2, height}, {left + width / 2, top, width - width / 2, height}};
    return {{left, top, width, height / 2}, {left, top + height / 2, width, height - height / 2}};
  }
};

/// Chebyshev interpolation along one side of a tile. Where it has no more pixels than nodes, the pixels
/// themselves are the nodes.
struct Rule {
  Array nodes;      ///< In pixels from the first.
  Matrix toPixels;  ///< One row a pixel, one column a node.
  Eigen::MatrixXf toPixelsQuickly;
  Matrix toTail;  ///< The last two coefficients. It has no rows where the nodes are the pixels.
  /// The Lebesgue constant: an interpolant strays from the middle of its values by at most this times as far
  /// as they do.
  double spread = 1;

  /// The largest size of the last coefficients, over the rows of f.
  [[nodiscard]] double tail(const Matrix& f) const;
  /// The same for one line of values, `stride` apart.
  [[nodiscard]] double tail(const double* values, Index stride) const;
};

/// The least that |f| can be between nodes where it has these values.
double leastSize(const Matrix& f, const Rule& across, const Rule& down);

class Rules {
 public:
  const Rule& operator()(Index pixels, Index nodes);

 private:
  std::map<std::pair<Index, Index>, Rule> rules_;
};

}  // namespace svm
