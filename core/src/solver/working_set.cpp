#include "solver/working_set.h"

#include <algorithm>
#include <array>
#include <utility>

#include "solver/scan.h"

namespace svm {
namespace {

constexpr std::uint64_t kAbsent = std::numeric_limits<std::uint64_t>::max();

Indexes pointsOf(Indexes variables, Index points) {
  for (Index& v : variables) v -= v >= points ? points : 0;
  return variables;
}

}  // namespace

WorkingSet::WorkingSet(const Points& points, const Variables& all, Indexes members, double bytes,
                       WorkingSet* previous)
    : Variables{gather(all.beta, members),
                gather(all.lower, members),
                gather(all.upper, members),
                gather(all.residual, members),
                gather(all.rise, members),
                gather(all.fall, members),
                std::lower_bound(members.begin(), members.end(), all.split) - members.begin()},
      members_(std::move(members)),
      points_(points.subset(pointsOf(members_, points.size()))),
      diagonal_(points_.diagonal()),
      columns_(members_.size()),
      lastUse_(members_.size(), kAbsent),
      startSize_((residual.abs() / (points_.norms() + 1e-300)).maxCoeff() +
                 (beta.abs() * points_.norms()).maxCoeff()) {
  limitCache(bytes);
  if (previous != nullptr) inherit(*previous);
}

void WorkingSet::inherit(WorkingSet& previous) {
  // On few columns, a kernel value costs less to compute again than to move.
  if (points_.cost() < 2.5) return;
  Indexes newcomers;
  Indexes before(members_.size(), -1);
  auto old = previous.members_.begin();
  for (Index k = 0; k < size(); ++k) {
    old = std::lower_bound(old, previous.members_.end(), members_[k]);
    if (old != previous.members_.end() && *old == members_[k]) {
      before[k] = old - previous.members_.begin();
    } else {
      newcomers.push_back(k);
    }
  }
  std::vector<Array> kept(members_.size());
  for (Index k = 0; k < size(); ++k) {
    if (before[k] >= 0 && isFree(k)) kept[k] = std::move(previous.columns_[before[k]]);
  }
  previous.columns_.clear();

  const Points fresh = points_.subset(newcomers);
  Array values(fresh.size());
  for (Index k = 0; k < size() && cached_ < capacity_; ++k) {
    if (kept[k].size() == 0) continue;
    fresh.column(points_, k, valuesOf(values));
    columns_[k].resize(size());
    for (Index i = 0, next = 0; i < size(); ++i)
      columns_[k][i] = before[i] < 0 ? values[next++] : kept[k][before[i]];
    kept[k].resize(0);
    lastUse_[k] = ++clock_;
    ++cached_;
    work_ += static_cast<double>(size()) + static_cast<double>(fresh.size()) * points_.cost();
  }
}

void WorkingSet::limitCache(double bytes) {
  const auto length = static_cast<double>(size());
  capacity_ = static_cast<Index>(std::max(4.0, std::min(length, bytes / (8 * length))));
  while (cached_ > capacity_) evict();
}

void WorkingSet::evict() {
  const Index oldest = std::min_element(lastUse_.begin(), lastUse_.end()) - lastUse_.begin();
  columns_[oldest].resize(0);
  lastUse_[oldest] = kAbsent;
  --cached_;
}

const Array& WorkingSet::column(Index k) {
  if (lastUse_[k] == kAbsent) {
    if (cached_ == capacity_) evict();
    columns_[k].resize(size());
    points_.column(points_, k, valuesOf(columns_[k]));
    ++cached_;
    work_ += 60 + static_cast<double>(size()) * points_.cost();
  }
  lastUse_[k] = ++clock_;
  return columns_[k];
}

void WorkingSet::propagate(const Indexes& moved, const Array& changes) {
  const Index count = std::ssize(moved);
  Index k = 0;
  for (; k + 4 <= count; k += 4) {
    std::array<const double*, 4> columns{};
    for (Index i = 0; i < 4; ++i) columns[i] = column(moved[k + i]).data();
    const Eigen::Array4d by = changes.segment<4>(k);
    forEach({0, size()}, [=, residual = residual.data()](auto at) {
      at.store(residual, at(residual) - ((by[0] * at(columns[0]) + by[1] * at(columns[1])) +
                                         (by[2] * at(columns[2]) + by[3] * at(columns[3]))));
    });
  }
  for (; k < count; ++k) residual -= changes[k] * column(moved[k]);
  for (k = 0; k < count; ++k) record(moved[k], changes[k]);
  work_ += 0.15 * static_cast<double>(count) * static_cast<double>(size());
}

double WorkingSet::drift() const {
  return points_.rounding() * path_ + 2 * kRoundoff * (updates_ + 4) * (startSize_ + path_);
}

}  // namespace svm
