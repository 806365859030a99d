#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "budget.h"
#include "kernel/column_cache.h"
#include "kernel/rough_points.h"
#include "lanes.h"

namespace svm {

/// Σ weight·K(x, source) in float32, at all of some points that are the sources too. It follows the weights
/// as they change, and keeps the columns of those that are changing, so that most are computed only once.
///
/// Its error bound is loose, but it clears most points of being violators, and only the rest need float64.
class RoughSum {
 public:
  /// Whether this is the quickest way to sum the kernel at these points.
  static bool pays(const Points& points);

  /// The weights start at 0.
  RoughSum(const Points& points, double bytes);

  /// Sets the weights that `step` is to reach.
  void aim(Array weights);
  /// Returns whether it has reached them.
  bool step(Budget& budget);

  [[nodiscard]] double value(Index point) const { return sums_(point, 0); }
  [[nodiscard]] double error(Index point) const {
    return (perSize_ * std::abs(sums_(point, 1)) + perMass_ * mass_ * points_.norms()[point]) *
               shares_[point] +
           1e-17 * path_;
  }
  /// K between every point and this one, where picking `wanted` values from it is quicker than computing
  /// them. Otherwise null.
  const float* column(Index point, Index wanted);
  [[nodiscard]] bool has(Index point) const { return columns_.has(point); }
  /// Where the points are wide, computes together as many of these columns as there is room for.
  void prefetch(Indexes points);

 private:
  /// A source's column, and what it is multiplied by in each of the sums.
  struct Change {
    const float* column;
    std::array<float, 2> factors;
  };

  void add(const Indexes& sources);
  /// Computes the columns a block of rows at a time, and keeps those that there is room for.
  void addMissing(const Indexes& sources, std::vector<Change>& changes);
  void accumulate(std::vector<Change>& changes, Group rows);

  const Points& points_;
  ColumnCache<float, RoughPoints> columns_;
  Array weights_;
  Array wanted_;
  /// The sources whose weight is still to change: those with a column, and those without.
  std::array<Indexes, 2> waiting_;
  /// A row a point: the sum, and the sum of its terms' sizes, each times its source's share.
  Eigen::ArrayX2d sums_;
  Eigen::ArrayX2f latest_;
  Array shares_;
  double typical_;  ///< A typical point's rounding.
  double perSize_;
  double perMass_ = 0;
  double mass_ = 0;  ///< Σ|weight|·norm·share.
  double path_ = 0;  ///< Σ|change|.
};

}  // namespace svm
