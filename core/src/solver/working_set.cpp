#include "solver/working_set.h"

#include <algorithm>
#include <utility>

#include "solver/look_ahead.h"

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
  const Array& norms = this->points().norms();
  startSize_ = (residual.abs() / (norms + 1e-300) + beta.abs() * norms).maxCoeff();
  columns.lookAhead([this](Index count) { return likelyToMove(*this, residual.data(), columns, count); });
}

Index WorkingSet::freeCount() const {
  Index count = 0;
  for (Index k = 0; k < size(); ++k) count += static_cast<Index>(isFree(k));
  return count;
}

void WorkingSet::propagate(const Indexes& moved, const Array& changes) {
  subtractColumns(residual.data(), size(), std::ssize(moved), [&](Index i) {
    record(moved[i], changes[i]);
    return std::pair{columns[moved[i]], changes[i]};
  });
}

double WorkingSet::drift() const {
  return error_ + points().rounding() * path_ + 2 * kRoundoff * (updates_ + 4) * (startSize_ + path_);
}

}  // namespace svm
