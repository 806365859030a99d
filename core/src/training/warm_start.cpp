#include "training/warm_start.h"

#include <algorithm>
#include <cmath>

#include "kernel/kernels.h"
#include "row_finder.h"

namespace svm {
namespace {

/// Past these factors, so many variables must move back that a cold start is quicker.
constexpr double kGammaChange = 1.5;
constexpr double kCostChange = 4;
/// Up to this many support vectors may have moved and still be taken for the same points.
constexpr std::size_t kMostDragged = 4;

}  // namespace

bool WarmStart::suits(const Model& earlier, const Model& next) {
  const Parameters& before = earlier.parameters;
  const Parameters& now = next.parameters;
  const auto within = [](double a, double b, double factor) { return a <= b * factor && b <= a * factor; };
  const Kernel kernel = makeKernel(now);
  const bool close =
      before.kernel == now.kernel &&
      (!kernel->usesGamma || within(before.gamma.value_or(1), now.gamma.value_or(1), kGammaChange)) &&
      (!kernel->gaussian || within(before.cost, now.cost, kCostChange));
  return close && before.type == now.type && earlier.classes.size() == next.classes.size() &&
         earlier.mean.size() == next.mean.size() && before.transform == now.transform && kernel->definite;
}

WarmStart::WarmStart(const Model& earlier, const Matrix& x) : earlier_(earlier), rows_(earlier.support) {
  const Matrix& vectors = earlier.supportVectors;
  const Indexes changed = indexesWhere(
      vectors.rows(), [&](Index k) { return rows_[k] >= x.rows() || x.row(rows_[k]) != vectors.row(k); });
  // A point that was dragged keeps its row, and its multiplier is the best guess.
  if (changed.empty() || (earlier.rows == x.rows() && changed.size() <= kMostDragged)) return;

  const std::vector<std::uint64_t> wanted = fingerprints(vectors);
  const std::vector<std::uint64_t> present = fingerprints(x);
  RowFinder finder(wanted);
  std::ranges::fill(rows_, -1);
  for (Index row = 0; row < x.rows(); ++row) {
    const Index vector = finder.take(present[row]);
    if (vector >= 0) rows_[vector] = row;
  }
}

void WarmStart::apply(Index machine, const Task& task, Problem& problem) const {
  const Machine& old = earlier_.machines[machine];
  const Index n = std::ssize(task.rows);
  const Index size = problem.start.size();
  Indexes places(*std::ranges::max_element(task.rows) + 1, -1);
  for (Index i = 0; i < n; ++i) places[task.rows[i]] = i;

  Array beta = Array::Zero(size);
  Indexes bounded;
  double ratio = 1;
  for (std::size_t k = 0; k < old.vectors.size(); ++k) {
    const Index row = rows_[old.vectors[k]];
    if (row < 0 || row >= std::ssize(places) || places[row] < 0) continue;
    const double coefficient = old.coefficients[k];
    const Index v = places[row] + (size > n && coefficient > 0 ? n : 0);
    const double bound = coefficient > 0 ? problem.upper[v] : problem.lower[v];
    if (bound == 0) continue;  // The point has changed class.
    beta[v] = coefficient;
    if (old.bounded[k] == 0 || std::isinf(bound)) continue;
    bounded.push_back(v);
    ratio = bound / coefficient;
  }
  // The multipliers grow with their bounds. Without any at a bound, a sum that is not 0 gives the scale.
  const double mass = beta.abs().sum();
  if (mass == 0) return;
  if (bounded.empty() && problem.start.abs().sum() > 0) ratio = problem.start.abs().sum() / mass;
  beta = (ratio * beta).max(problem.lower).min(problem.upper);
  for (const Index v : bounded) beta[v] = problem.lower[v] + problem.upper[v];

  problem.startNear(std::move(beta));
}

}  // namespace svm
