#include "sum/gaussian_grid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "kernel/exponential.h"

namespace svm {
namespace {

constexpr int kLeastWindow = 12;
constexpr int kWindowStep = 4;
constexpr int kGreatestWindow = 28;
/// A batch has this many sources, or more if clearing and adding its grids would cost as much as spreading
/// that many onto the nodes.
constexpr Index kLeastBatch = 1024;
constexpr Index kNodesPerSource = 4;

/// Calls `use` with half the window as a compile-time constant, so that its loops unroll into registers.
template <int W = kLeastWindow, class Use>
void withWindow(int window, const Use& use) {
  if constexpr (W < kGreatestWindow) {
    if (window > W) return withWindow<W + kWindowStep>(window, use);
  }
  use(std::integral_constant<int, W / 2>{});
}

using Two = At<double, true, 16>;

/// The nodes that each point touches, and its bumps' heights there.
class Windows {
 public:
  using Line = std::array<double, kGreatestWindow>;

  Windows(const GaussianGrid::Plan& plan, const Matrix& x, Group rows)
      : plan_(plan), first_(rows.size, x.cols()), heights_(rows.size, 2 * x.cols()) {
    // exp(−h²(t − k)²) = exp(−h²t²)·exp(2h²t)^k·exp(−h²k²): two exponentials a point, and a fixed shape.
    // Counting k from the window's middle keeps every factor in range.
    const double window = plan.window;
    for (Index c = 0; c < x.cols(); ++c) {
      for (Index i = 0; i < rows.size; ++i) {
        const double node =
            std::clamp((x(rows.start + i, c) - plan.corner[c]) * plan.nodesPerUnit + (window + 1), 0.0, 1e9);
        first_(i, c) = static_cast<int>(node);
        const double t = node - first_(i, c) - 1;
        heights_(i, 2 * c) = t * (t + window);
        heights_(i, 2 * c + 1) = -2 * t;
      }
    }
    for (int k = 0; k < plan.window; ++k) shape_[k] = (k - window / 2) * (k - window / 2);
    exponentiate({heights_.data(), heights_.size()}, -plan.spacing * plan.spacing);
    exponentiate({shape_.data(), plan.window}, -plan.spacing * plan.spacing);
    const double factor = std::sqrt(plan.spacing * std::sqrt(2 / std::numbers::pi));
    for (double& height : shape_) height *= factor;
  }

  /// How many rows of nodes a window has.
  [[nodiscard]] Index rows() const { return first_.cols() == 1 ? 1 : plan_.window; }

  /// Fills in `across` and `down` for point i, and returns the place of its window's first node in a grid.
  /// Returns −1 where the point is so far from every source that its window is off the grid.
  template <int Half>
  Index locate(Index i) {
    const Index left = first_(i, 0);
    const Index top = first_.cols() == 1 ? 0 : first_(i, 1);
    const auto width = static_cast<Index>(plan_.nodes[0]);
    if (left + plan_.window > width || top + rows() > static_cast<Index>(plan_.nodes[1])) return -1;
    fill<Half>(i, 0, across);
    if (first_.cols() == 2) fill<Half>(i, 1, down);
    return left + top * width;
  }

  Line across{};
  Line down{1};

 private:
  template <int Half>
  void fill(Index i, Index c, Line& line) const {
    const double ratio = heights_(i, 2 * c + 1);
    const double squared = ratio * ratio;
    TwoValues even = heights_(i, 2 * c) * TwoValues{1, ratio};
    TwoValues odd = even * squared;
    for (Index k = 0; k < Half; k += 2) {
      Two{2 * k}.store(line.data(), even * Two{2 * k}(shape_.data()));
      Two{2 * k + 2}.store(line.data(), odd * Two{2 * k + 2}(shape_.data()));
      even *= squared * squared;
      odd *= squared * squared;
    }
  }

  const GaussianGrid::Plan& plan_;
  Eigen::ArrayXXi first_;
  Eigen::ArrayXXd heights_;
  Line shape_{};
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

/// A node is rounded once for each source that is added to it. So many sources are summed a batch at a time
/// on grids of their own, which keeps the error bound of a million within the tolerance.
void GaussianGrid::add(const Terms& terms) {
  const Index count = terms.sources.size();
  const Index batch = std::max(kLeastBatch, grids_[0].size() * std::ssize(grids_) / kNodesPerSource);
  const Index additions = std::min(count, batch) + count / batch + 1;
  plan_.precision += static_cast<double>(additions) * kRoundoff;
  if (count <= batch) return spread(terms, {0, count}, grids_);
  std::vector<Matrix> partial = grids_;
  for (Index start = 0; start < count; start += batch) {
    for (Matrix& grid : partial) grid.setZero();
    spread(terms, {start, std::min(batch, count - start)}, partial);
    for (std::size_t function = 0; function < grids_.size(); ++function)
      grids_[function] += partial[function];
  }
}

void GaussianGrid::spread(const Terms& terms, Group sources, std::vector<Matrix>& grids) const {
  Windows windows(plan_, terms.sources.x(), sources);
  const auto firstOf = [&](Index source) {
    return std::ranges::lower_bound(terms.terms, source, {}, &Terms::Term::source);
  };
  const std::span own(firstOf(sources.start), firstOf(sources.start + sources.size));
  const Index width = grids[0].rows();
  withWindow(plan_.window, [&](auto half) {
    for (const Terms::Term& term : own) {
      double* nodes = grids[term.function].data() + windows.locate<half>(term.source - sources.start);
      std::array<TwoValues, half> across{};
      for (Index k = 0; k < half; ++k) across[k] = term.weight * Two{2 * k}(windows.across.data());
      for (Index row = 0, rows = windows.rows(); row < rows; ++row, nodes += width) {
        const double height = windows.down[row];
        for (Index k = 0; k < half; ++k) Two{2 * k}.store(nodes, Two{2 * k}(nodes) + height * across[k]);
      }
    }
  });
}

void GaussianGrid::evaluate(const Matrix& x, Matrix& out) const {
  out.setZero(x.rows(), std::ssize(grids_));
  Windows windows(plan_, x, {0, x.rows()});
  const Index width = grids_[0].rows();
  withWindow(plan_.window, [&](auto half) {
    for (Index i = 0; i < x.rows(); ++i) {
      const Index corner = windows.locate<half>(i);
      for (Index function = 0; corner >= 0 && function < out.cols(); ++function) {
        const double* nodes = grids_[function].data() + corner;
        std::array<TwoValues, half> sums{};
        for (Index row = 0, rows = windows.rows(); row < rows; ++row, nodes += width) {
          for (Index k = 0; k < half; ++k) sums[k] += windows.down[row] * Two{2 * k}(nodes);
        }
        TwoValues total{};
        for (Index k = 0; k < half; ++k) total += sums[k] * Two{2 * k}(windows.across.data());
        out(i, function) = total[0] + total[1];
      }
    }
  });
}

}  // namespace svm
