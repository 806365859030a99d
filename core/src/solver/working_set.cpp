#include "solver/working_set.h"

#include <algorithm>
#include <array>
#include <utility>

namespace svm {
namespace {

Indexes pointsOf(Indexes variables, Index points) {
  for (Index& v : variables) v -= v >= points ? points : 0;
  return variables;
}

}  // namespace

WorkingSet::WorkingSet(const Points& points, const Variables& all, Indexes members, double bytes)
    : Variables{gather(all.beta, members),
                gather(all.lower, members),
                gather(all.upper, members),
                gather(all.residual, members),
                gather(all.rise, members),
                gather(all.fall, members),
                std::ranges::lower_bound(members, all.split) - members.begin()},
      columns(points.subset(pointsOf(members, points.size())), bytes),
      members_(std::move(members)) {
  const Array& norms = this->points().norms();
  startSize_ = (residual.abs() / (norms + 1e-300) + beta.abs() * norms).maxCoeff();
}

Index WorkingSet::freeCount() const {
  Index count = 0;
  for (Index k = 0; k < size(); ++k) count += static_cast<Index>(isFree(k));
  return count;
}

void WorkingSet::propagate(const Indexes& moved, const Array& changes) {
  const Index count = std::ssize(moved);
  // Four columns a pass, the last of them padded with zeros.
  for (Index start = 0; start < count; start += 4) {
    std::array<const double*, 4> column{};
    std::array<double, 4> by{};
    for (Index i = 0; i < 4; ++i) {
      const Index k = std::min(start + i, count - 1);
      column[i] = columns[moved[k]];
      by[i] = k == start + i ? changes[k] : 0;
      record(moved[k], by[i]);
    }
    forEach({0, size()}, [=, values = residual.data()](auto at) {
      at.store(values, at(values) - ((by[0] * at(column[0]) + by[1] * at(column[1])) +
                                     (by[2] * at(column[2]) + by[3] * at(column[3]))));
    });
  }
}

double WorkingSet::drift() const {
  return error_ + points().rounding() * path_ + 2 * kRoundoff * (updates_ + 4) * (startSize_ + path_);
}

}  // namespace svm
