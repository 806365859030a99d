#pragma once

#include <vector>

#include "field/rules.h"
#include "kernel/points.h"
#include "svm/model.h"

namespace svm {

/// Where a view's pixels lie, in the data's own units: pixel (i, j) is at corner + i·across + j·down.
struct PixelGrid {
  Array corner;
  Array across;
  Array down;
};

/// The general route to f at every pixel, for any kernel and any transform, corners included.
///
/// Interval arithmetic sorts a tile's terms in three. Those that hardly vary become a constant. Those that
/// bend gently are summed on a Chebyshev grid, and interpolated if its last coefficients are negligible. The
/// rest go on to the tile's quarters, and in the end are summed at each pixel. So a term is exact only along
/// its own corners, or everywhere if its kernel gives no enclosure. A pixel where f has no value gets NaN.
class TermPainter {
 public:
  TermPainter(const Model& model, PixelGrid grid);

  /// Paints the rows of the view from `top` onwards. `pixels` has one column for each.
  void paint(const Machine& machine, Index top, Eigen::Map<Eigen::MatrixXf> pixels);

 private:
  /// `terms` are places in the machine. `alone` says that nothing has been added to this tile's pixels yet.
  void paint(const Tile& tile, const Indexes& terms, double constant, bool alone);
  /// Adds the constant and as many of the terms as can be interpolated, and leaves the others in `terms`.
  /// Returns false if it added nothing.
  bool interpolate(const Tile& tile, Indexes& terms, double constant, bool alone);
  /// The tile's extent in each coordinate that the kernel sees.
  [[nodiscard]] std::vector<Enclosure> boxOf(const Tile& tile) const;
  /// f at the tile's nodes, with one row for each across. It leaves each term's part in `parts_`.
  Matrix sum(const Tile& tile, const Indexes& terms, double constant);
  Eigen::Block<Matrix> sumsOf(const Tile& tile);

  const Model& model_;
  PixelGrid grid_;
  Points vectors_;
  std::vector<Program> transform_;
  Rules rules_;

  const Machine* machine_ = nullptr;
  double flat_ = 0;  ///< A term whose kernel value varies by less than this counts as a constant.
  Matrix parts_;     ///< One column a term, and one row a node.
  Tile block_{};
  Matrix sums_;  ///< Of the block's pixels. Large terms can cancel, so these are not float32.
};

}  // namespace svm
