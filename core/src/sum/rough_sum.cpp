#include "sum/rough_sum.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "sum/monomial_sum.h"

namespace svm {
namespace {

/// This many sources are summed in float32, before their total joins the rest in float64.
constexpr Index kTogether = 32;
/// Rows whose coordinates and kernel values stay in the processor's nearest cache.
constexpr Index kRows = 96;
constexpr double kSumRounding = 14 * kRoughRoundoff;

}  // namespace

bool RoughSum::pays(const Points& points) {
  const Index columns = points.dimension();
  const auto& series = points.kernel()->series;
  const bool fewMonomials =
      series && 4 * MonomialSum::count(columns, series->degree()) < static_cast<double>(points.size());
  const bool hasExpansion = columns <= 2 && (series || points.kernel()->gaussian);
  return !hasExpansion && !fewMonomials && RoughPoints::suit(points);
}

RoughSum::RoughSum(const Points& points, double bytes)
    : points_(points),
      columns_(RoughPoints(points), bytes),
      weights_(Array::Zero(points.size())),
      sums_(Eigen::ArrayX2d::Zero(points.size(), 2)),
      shares_(points.size()) {
  // By Cauchy and Schwarz, two points' roundings add up to at most a typical one times their two shares. So
  // one sum of sizes serves every point's bound.
  const RoughPoints& rough = columns_.points();
  typical_ = rough.rounding(points.squaredNorms().mean());
  for (Index point = 0; point < points.size(); ++point)
    shares_[point] = rough.rounding(points.squaredNorms()[point]);
  shares_ = (1 + (shares_ * (1 / typical_)).square()).sqrt();
  const RoughForm::SumError error = points.kernel()->rough->sumError(typical_);
  perSize_ = error.perSize;
  perMass_ = error.perMass;
}

void RoughSum::aim(Array weights) {
  wanted_ = std::move(weights);
  mass_ = (wanted_.abs() * points_.norms() * shares_).sum();
  waiting_ = {};
  const bool full = columns_.full();
  for (Index point = 0; point < points_.size(); ++point) {
    if (wanted_[point] != weights_[point]) {
      waiting_[columns_.has(point) ? 0 : 1].push_back(point);
    } else if (full && columns_.has(point)) {
      columns_.drop(point);
    }
  }
}

bool RoughSum::step(Budget& budget) {
  for (Indexes& waiting : waiting_) {
    while (!waiting.empty()) {
      if (!budget.left()) return false;
      const auto first = waiting.end() - std::min(kTogether, std::ssize(waiting));
      const Indexes sources(first, waiting.end());
      waiting.erase(first, waiting.end());
      const double cost = 0.2 + (&waiting == waiting_.data() ? 0 : columns_.points().cost());
      budget.spend(static_cast<double>(points_.size() * std::ssize(sources)) * cost);
      add(sources);
    }
  }
  return true;
}

const float* RoughSum::column(Index point, Index wanted) {
  const double part = static_cast<double>(wanted) / static_cast<double>(points_.size());
  const bool pays = columns_.has(point) ? columns_.points().wide() || part * columns_.points().cost() > 0.25
                                        : part > 0.5 && !columns_.full();
  return pays ? columns_[point] : nullptr;
}

void RoughSum::prefetch(Indexes points) {
  keepWhere(points, [&](Index point) { return !columns_.has(point); });
  // A regression's two variables have one point.
  std::ranges::sort(points);
  points.erase(std::ranges::unique(points).begin(), points.end());
  points.resize(std::min(std::ssize(points), columns_.room()));
  columns_.compute(points);
}

void RoughSum::add(const Indexes& sources) {
  // The changes are divided by their total size, so that in float32 they neither overflow nor vanish.
  double path = 0;
  for (const Index point : sources) path += std::abs(wanted_[point] - weights_[point]);
  path_ += path;

  std::vector<Change> changes;
  for (const Index point : sources) {
    // A kernel value has the same error each time, so only the net weight counts towards that.
    const double change = (wanted_[point] - weights_[point]) / path;
    const double growth = (std::abs(wanted_[point]) - std::abs(weights_[point])) / path;
    const double size =
        growth * shares_[point] + std::abs(change) * kSumRounding * (1 / typical_ + shares_[point]);
    changes.push_back({columns_.has(point) ? columns_[point] : nullptr,
                       {static_cast<float>(change), static_cast<float>(size)}});
    weights_[point] = wanted_[point];
  }
  latest_.setZero(points_.size(), 2);
  if (std::ranges::all_of(changes, &Change::column)) {
    accumulate(changes, {0, points_.size()});
  } else {
    addMissing(sources, changes);
  }
  forEach({0, sums_.size()}, [path, sums = sums_.data(), latest = latest_.data()](auto at) {
    at.store(sums, at(sums) + path * at.widened(latest));
  });
}

void RoughSum::addMissing(const Indexes& sources, std::vector<Change>& changes) {
  std::vector<float*> kept;
  for (const Index point : sources)
    kept.push_back(columns_.has(point) || columns_.full() ? nullptr : columns_.reserve(point));
  if (columns_.points().wide()) {
    Eigen::MatrixXf unkept(points_.size(), std::ranges::count(kept, nullptr));
    for (Index k = 0, next = 0; k < std::ssize(kept); ++k) {
      if (kept[k] == nullptr) kept[k] = &unkept(0, next++);
      changes[k].column = kept[k];
    }
    columns_.points().columns(sources, kept);
    return accumulate(changes, {0, points_.size()});
  }
  const Eigen::MatrixXf others = columns_.points().partners(sources);
  const Multiplier<float> partners(others);
  Eigen::ArrayXf block(kRows * others.rows());
  const Index n = points_.size();
  const bool radial = points_.kernel()->gaussian.has_value();
  for (Index start = 0; start < n; start += kRows) {
    const Group rows{start, std::min(kRows, n - start)};
    columns_.points().block(rows, partners, block.data());
    for (Index k = 0; k < others.rows(); ++k) {
      // As in `RoughPoints::column`, a Gaussian's own value is exact.
      if (radial && sources[k] >= start && sources[k] < start + rows.size)
        block[k * rows.size + sources[k] - start] = 1;
      const float* values = changes[k].column = &block[k * rows.size];
      if (kept[k] == nullptr) continue;
      forEach<float>({0, rows.size}, [values, to = kept[k] + start](auto at) { at.store(to, at(values)); });
    }
    accumulate(changes, rows);
  }
}

/// The columns hold only these rows.
void RoughSum::accumulate(std::vector<Change>& changes, Group rows) {
  while (changes.size() % 4 != 0) changes.push_back({changes[0].column, {}});
  float* values = &latest_(rows.start, 0);
  float* sizes = &latest_(rows.start, 1);
  for (std::size_t k = 0; k < changes.size(); k += 4) {
    forEach<float>({0, rows.size}, [values, sizes, a = changes[k], b = changes[k + 1], c = changes[k + 2],
                                    d = changes[k + 3]](auto at) {
      const auto sum = [&](int which, auto take) {
        return (a.factors[which] * take(at(a.column)) + b.factors[which] * take(at(b.column))) +
               (c.factors[which] * take(at(c.column)) + d.factors[which] * take(at(d.column)));
      };
      const Lanes<float> value = sum(0, std::identity{});
      const Lanes<float> size = sum(1, [](Lanes<float> kernel) { return magnitude(kernel); });
      at.store(values, at(values) + value);
      at.store(sizes, at(sizes) + size);
    });
  }
}

}  // namespace svm
