#pragma once

#include <optional>
#include <vector>

#include "lanes.h"
#include "sum/terms.h"

namespace svm {

/// Sums the radial kernel on one or two columns in a time that does not depend on the number of sources.
///
/// A Gaussian is the convolution of two narrower ones, and the trapezoid rule gives that integral to
/// exponential accuracy. With z = x·√(2γ), a spacing h and bumps aₖ(z) = exp(−(z − kh)²),
///
///   K(x, x′) = h·√(2/π)·Σₖ aₖ(z)·aₖ(z′),   with a relative error of 2·exp(−π²/2h²).
///
/// So each source is spread over a window of grid nodes, and each target reads such a window. For a window of
/// w nodes, h² = π√2/w makes the tails that it cuts off as small as that error: exp(−1.11·w).
class GaussianGrid {
 public:
  /// No grid is cheaper than this for a point, in estimated nanoseconds.
  static constexpr double kLeastCost = 25;

  /// A grid's extent and window, and what it would cost.
  struct Plan {
    int window;
    double spacing;
    Eigen::Array2d corner;  ///< The least coordinates of the sources.
    Eigen::Array2d nodes;
    double nodesPerUnit;
    /// Bounds a value's error, over Σ|weight|.
    double precision;

    /// Estimated nanoseconds to spread or read one point.
    [[nodiscard]] double pointCost() const { return 20 + 0.1 * window * std::min<double>(window, nodes[1]); }
  };

  /// The smallest window that reaches `precision`, or else the largest.
  static Plan plan(const Points& domain, double gamma, double precision);

  GaussianGrid(const Plan& plan, Index functions);

  void add(const Terms& terms);
  void evaluate(const Matrix& x, Matrix& out) const;
  [[nodiscard]] double precision() const { return plan_.precision; }

 private:
  void spread(const Terms& terms, Group sources, std::vector<Matrix>& grids) const;

  Plan plan_;
  std::vector<Matrix> grids_;  ///< One a function.
};

}  // namespace svm
