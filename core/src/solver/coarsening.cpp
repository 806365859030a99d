#include "solver/coarsening.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "row_finder.h"
#include "solver/thresholds.h"

namespace svm {
namespace {

double spread(const ConstValues& values) { return std::sqrt((values - values.mean()).square().mean()); }

/// The side at which a cell holds about kPointsPerCell points, were they spread like a Gaussian cloud.
double cellSide(const Matrix& x, double gamma, bool byTarget) {
  double volume = kPointsPerCell / static_cast<double>(x.rows()) * (byTarget ? kCloudWidth : 1);
  double axes = byTarget ? 1 : 0;
  for (Index c = 0; c < x.cols(); ++c) {
    const double width = kCloudWidth * std::sqrt(gamma) * spread({&x(0, c), x.rows()});
    volume *= width > 0 ? width : 1;
    axes += width > 0 ? 1 : 0;
  }
  return std::min(kWidestCell, std::pow(volume, 1 / std::max(1.0, axes)));
}

}  // namespace

std::optional<Coarsening> Coarsening::of(const Points& points, const Problem& problem) {
  const Index n = points.size();
  const std::optional<double> gamma = points.kernel()->gaussian;
  const bool regression = problem.target.size() > n;
  if (!gamma || points.dimension() > kMostCoarsenedColumns ||
      n < (regression ? kLeastToCoarsenTargets : kLeastToCoarsen) || !finite(problem.upper - problem.lower))
    return std::nullopt;
  const Matrix& x = points.x();
  const double targetSpread = regression ? spread({problem.target.data(), n}) : 0;
  const double side = cellSide(x, *gamma, targetSpread > 0);
  if (!(side > 0)) return std::nullopt;

  std::vector<std::uint64_t> keys(n);
  for (Index i = 0; i < n; ++i) keys[i] = problem.upper[i] > 0 ? 1 : 2;
  const auto addAxis = [&](const double* values, double perCell) {
    for (Index i = 0; i < n; ++i) keys[i] = hashWith(keys[i], std::floor(values[i] * perCell));
  };
  for (Index c = 0; c < x.cols(); ++c) addAxis(&x(0, c), std::sqrt(*gamma) / side);
  // A regression's standardised target counts as one more column.
  if (targetSpread > 0) addAxis(problem.target.data(), 1 / (targetSpread * side));
  // Cells are numbered as they are met, so that each group's stay together.
  RowFinder finder(keys);
  Indexes cellOf(n);
  Index cells = 0;
  for (Index i = 0; i < n; ++i) {
    const Index first = finder.first(keys[i]);
    cellOf[i] = first == i ? cells++ : cellOf[first];
  }
  if (static_cast<double>(cells) > kMostCells * static_cast<double>(n)) return std::nullopt;

  const Index size = regression ? 2 * cells : cells;
  Problem merged{Array::Zero(size), Array::Zero(size), Array::Zero(size), Array::Zero(size), size,
                 problem.rho};
  Matrix means = Matrix::Zero(cells, x.cols());
  for (Index v = 0; v < problem.target.size(); ++v) {
    const Index into = v < n ? cellOf[v] : cells + cellOf[v - n];
    const double width = problem.upper[v] - problem.lower[v];
    merged.target[into] += width * problem.target[v];
    merged.lower[into] += problem.lower[v];
    merged.upper[into] += problem.upper[v];
    merged.start[into] += problem.start[v];
    if (v == problem.split) merged.split = into;
    for (Index c = 0; v < n && c < x.cols(); ++c) means(into, c) += width * x(v, c);
  }
  const Array widths = (merged.upper - merged.lower).max(kTiny);
  merged.target /= widths;
  for (Index c = 0; c < x.cols(); ++c) columnOf(means, c) /= widths.head(cells);
  return Coarsening{{points.kernel(), std::move(means)}, std::move(merged), std::move(cellOf)};
}

Array Coarsening::shareOut(Array beta, const Problem& whole) const {
  const Index n = std::ssize(cellOf);
  Array shares(whole.target.size());
  for (Index v = 0; v < shares.size(); ++v) {
    const Index from = v < n ? cellOf[v] : points.size() + cellOf[v - n];
    shares[v] = std::clamp(beta[from], whole.lower[v], whole.upper[v]);
    beta[from] -= shares[v];
  }
  return shares;
}

}  // namespace svm
