#include "sum/gaussian_grid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernel/exponential.h"

namespace svm {
namespace {

constexpr int kLeastWindow = 12;
constexpr int kWindowStep = 4;
constexpr int kGreatestWindow = 28;

/// Calls `use` with the window as a compile-time constant, so that its loops unroll into registers.
template <int W = kLeastWindow, class Use>
void withWindow(int window, const Use& use) {
  if constexpr (W < kGreatestWindow) {
    if (window > W) return withWindow<W + kWindowStep>(window, use);
  }
  use(std::integral_constant<int, W>{});
}

/// The nodes that each point touches, and its bumps' heights there.
template <int W>
class Windows {
 public:
  using Line = Eigen::Array<double, W, 1>;

  struct Window {
    Index left;
    Index top;
    Index rows;
    Line across;
    Line down;
  };

  Windows(const GaussianGrid::Plan& plan, const Matrix& x)
      : plan_(plan), first_(x.rows(), x.cols()), heights_(x.rows(), 2 * x.cols()) {
    // exp(−h²(t − k)²) = exp(−h²t²)·exp(2h²t)^k·exp(−h²k²): two exponentials a point, and a fixed shape.
    // Counting k from the window's middle keeps every factor in range.
    for (Index c = 0; c < x.cols(); ++c) {
      for (Index i = 0; i < x.rows(); ++i) {
        const double node = std::clamp((x(i, c) - plan.corner[c]) * plan.nodesPerUnit + (W + 1), 0.0, 1e9);
        first_(i, c) = static_cast<int>(node);
        const double t = node - first_(i, c) - 1;
        heights_(i, 2 * c) = t * (t + W);
        heights_(i, 2 * c + 1) = -2 * t;
      }
    }
    const double squared = plan.spacing * plan.spacing;
    exponentiate({heights_.data(), heights_.size()}, -squared);
    shape_ = Line::LinSpaced(-W / 2, W / 2 - 1).square();
    exponentiate({shape_.data(), W}, -squared);
    shape_ *= std::sqrt(plan.spacing * std::sqrt(2 / std::numbers::pi));
  }

  /// False where the point is so far from every source that its window is off the grid.
  bool locate(Index i, Window& window) const {
    window.left = first_(i, 0);
    if (static_cast<double>(window.left + W) > plan_.nodes[0]) return false;
    fill(i, 0, window.across);
    if (first_.cols() == 1) {
      window.top = 0;
      window.rows = 1;
      window.down[0] = 1;
      return true;
    }
    window.top = first_(i, 1);
    window.rows = W;
    fill(i, 1, window.down);
    return static_cast<double>(window.top + W) <= plan_.nodes[1];
  }

 private:
  void fill(Index i, Index c, Line& line) const {
    const double ratio = heights_(i, 2 * c + 1);
    const double squared = ratio * ratio;
    Eigen::Array2d even(heights_(i, 2 * c), heights_(i, 2 * c) * ratio);
    Eigen::Array2d odd = even * squared;
    for (int k = 0; k < W; k += 4) {
      line.template segment<2>(k) = even * shape_.template segment<2>(k);
      line.template segment<2>(k + 2) = odd * shape_.template segment<2>(k + 2);
      even *= squared * squared;
      odd *= squared * squared;
    }
  }

  const GaussianGrid::Plan& plan_;
  Eigen::ArrayXXi first_;
  Eigen::ArrayXXd heights_;
  Line shape_;
};

}  // namespace

GaussianGrid::Plan GaussianGrid::plan(const Points& domain, double gamma, double precision) {
  const Matrix& x = domain.x();
  const auto truncation = [](int window) { return 10 * std::exp(-1.11 * window); };
  Plan plan{kLeastWindow, 0, {0, 0}, {1, 1}, 0, 0};
  while (plan.window < kGreatestWindow && truncation(plan.window) > precision) plan.window += kWindowStep;
  plan.spacing = std::sqrt(std::numbers::pi * std::numbers::sqrt2 / plan.window);
  plan.nodesPerUnit = std::sqrt(2 * gamma) / plan.spacing;
  for (Index c = 0; c < x.cols(); ++c) {
    plan.corner[c] = x.col(c).minCoeff();
    plan.nodes[c] =
        std::ceil((x.col(c).maxCoeff() - plan.corner[c]) * plan.nodesPerUnit) + 3 * plan.window + 2;
  }
  // Rounding, in each point's place on the grid and in the bumps' recurrence. Each source adds its own.
  const double operations = 4 * plan.nodes.sum() + 20 * plan.window;
  plan.precision = truncation(plan.window) + operations * kRoundoff;
  return plan;
}

GaussianGrid::GaussianGrid(const Plan& plan, Index functions) : plan_(plan), grids_(functions) {
  for (Matrix& grid : grids_)
    grid.setZero(static_cast<Index>(plan.nodes[0]), static_cast<Index>(plan.nodes[1]));
}

[[gnu::flatten]] void GaussianGrid::add(const Terms& terms) {
  plan_.precision += static_cast<double>(terms.sources.size()) * kRoundoff;
  withWindow(plan_.window, [&](auto size) {
    constexpr int W = size;
    const Windows<W> windows(plan_, terms.sources.x());
    typename Windows<W>::Window window{};
    for (const auto& [source, function, weight] : terms.terms) {
      windows.locate(source, window);
      const typename Windows<W>::Line across = weight * window.across;
      auto nodes =
          grids_[function].template block<W, Eigen::Dynamic>(window.left, window.top, W, window.rows).array();
      for (Index row = 0; row < window.rows; ++row) nodes.col(row) += window.down[row] * across;
    }
  });
}

[[gnu::flatten]] void GaussianGrid::evaluate(const Matrix& x, Matrix& out) const {
  out.setZero(x.rows(), std::ssize(grids_));
  withWindow(plan_.window, [&](auto size) {
    constexpr int W = size;
    const Windows<W> windows(plan_, x);
    typename Windows<W>::Window window{};
    for (Index i = 0; i < x.rows(); ++i) {
      if (!windows.locate(i, window)) continue;
      for (Index function = 0; function < out.cols(); ++function) {
        const auto nodes = grids_[function]
                               .template block<W, Eigen::Dynamic>(window.left, window.top, W, window.rows)
                               .array();
        typename Windows<W>::Line sum = window.down[0] * nodes.col(0);
        for (Index row = 1; row < window.rows; ++row) sum += window.down[row] * nodes.col(row);
        out(i, function) = (sum * window.across).sum();
      }
    }
  });
}

}  // namespace svm
