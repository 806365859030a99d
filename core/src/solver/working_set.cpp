#include "solver/working_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/look_ahead.h"
#include "solver/thresholds.h"
#include "solver/work.h"

namespace svm {

WorkingSet::WorkingSet(const Points& points, const Variables& all, Indexes members, double bytes)
    : Variables{gather(all.beta, members),
                gather(all.lower, members),
                gather(all.upper, members),
                gather(all.residual, members),
                gather(all.rise, members),
                gather(all.fall, members),
                std::ranges::lower_bound(members, all.split) - members.begin()},
      members_(std::move(members)),
      places_(pointsOf(members_, points.size())),
      columns(points.subset(places_), bytes) {
  largestTerm_ = (beta.abs() * this->points().norms()).maxCoeff();
  columns.lookAhead(
      [this](Index k, Index count) { return likelyToMove(*this, residual.data(), columns, k, count); });
}

Index WorkingSet::freeCount() const {
  Index count = 0;
  for (Index k = 0; k < size(); ++k) count += static_cast<Index>(isFree(k));
  return count;
}

void WorkingSet::propagateSome(Indexes& moved, Array& changes, Budget& budget) {
  // Columns that are not cached can be slow, so only this many go between two looks at the budget.
  constexpr Index kTogether = 32;
  const Index count = std::min(kTogether, std::ssize(moved));
  subtractColumns(residual.data(), size(), count, [&](Index /*i*/) {
    const Index k = moved.back();
    moved.pop_back();
    record(k, changes[k]);
    return std::pair{columns[k], std::exchange(changes[k], 0)};
  });
  budget.spend(work::propagate(size(), count));
}

void WorkingSet::snapToBounds(double gap) {
  const Array& norms = points().norms();
  const double crumb = kCrumb * beta.abs().maxCoeff();
  const double unseen =
      std::max(kUnseenInGap * gap / norms.maxCoeff(), kUnseenInTerm * (beta.abs() * norms).maxCoeff());
  for (Index k = 0; k < size(); ++k) {
    if (!isFree(k)) continue;
    const double change = nearestBound(beta[k], lower[k], upper[k]) - beta[k];
    if (std::abs(change) > crumb || std::abs(change) * norms[k] > unseen) continue;
    move(k, change);
    recordError(std::abs(change) * norms[k]);
  }
}

Array WorkingSet::drift() const {
  // Each update rounds a residual and a β, in proportion to their sizes. `path_` bounds how much larger
  // either has ever been.
  const double slip = 2 * kRoundoff * (updates_ + 4);
  const double perNorm = errorPerNorm_ + points().rounding() * path_ + slip * (largestTerm_ + 2 * path_);
  return perNorm * points().norms() + slip * residual.abs() + flatError_;
}

}  // namespace svm
