#include "mercer/elimination.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lanes.h"

namespace svm {

void Elimination::push(Index pivot) {
  Array column = matrix_.col(pivot);
  subtractColumns(column.data(), column.size(), std::ssize(factor_), [&](Index k) {
    return std::pair<const double*, double>{factor_[k].data(), factor_[k][pivot]};
  });
  column *= 1 / std::sqrt(diagonals_.back()[pivot]);
  pivots_.push_back(pivot);
  for (const Index used : pivots_) column[used] = 0;
  Array diagonal = diagonals_.back() - column.square();
  diagonal[pivot] = 0;
  diagonals_.push_back(std::move(diagonal));
  factor_.push_back(std::move(column));
  budget_.spend(150 + static_cast<double>(matrix_.rows()) * (2 + 0.2 * static_cast<double>(pivots_.size())));
}

void Elimination::popTo(Index count) {
  pivots_.resize(count);
  factor_.resize(count);
  diagonals_.resize(count + 1);
}

bool Elimination::look() {
  const auto [depth, row] =
      largest({0, matrix_.rows()}, [values = diagonals_.back().data()](auto at) { return -at(values); });
  if (!(depth > 0)) return false;
  if (best_.empty() || pivots_.size() + 1 < best_.size() ||
      (pivots_.size() + 1 == best_.size() && depth > depth_)) {
    best_ = pivots_;
    best_.push_back(row);
    depth_ = depth;
  }
  return true;
}

void Elimination::descend(Index most) {
  while (!look() && std::ssize(pivots_) + 1 < most) {
    const auto [size, pivot] =
        largest({0, matrix_.rows()}, [values = diagonals_.back().data()](auto at) { return at(values); });
    if (!(size > 0)) break;
    push(pivot);
  }
  popTo(0);
}

Indexes Elimination::greedily() {
  descend(matrix_.rows());
  return std::exchange(best_, {});
}

Indexes Elimination::fromEachStart(Index most, Budget budget) {
  budget_ = budget;
  Scatter order(matrix_.rows());
  for (Index k = 0; k < matrix_.rows() && most > 1 && budget_.left(); ++k) {
    const Index first = order.next();
    if (!(diagonals_[0][first] > 0)) continue;
    push(first);
    descend(best_.empty() ? most : std::ssize(best_));
  }
  return std::exchange(best_, {});
}

void Elimination::trySets(Index from, Index size) {
  const Index count = std::ssize(pivots_);
  if (count + 1 == size) look();
  for (Index pivot = from; count + 1 < size && pivot < matrix_.rows() && budget_.left(); ++pivot) {
    if (!(diagonals_.back()[pivot] > 0)) continue;
    push(pivot);
    trySets(pivot + 1, size);
    popTo(count);
  }
}

Indexes Elimination::exhaustively(Index most, Budget budget) {
  budget_ = budget;
  for (Index size = 1; size <= most && best_.empty() && budget_.left(); ++size) trySets(0, size);
  return std::exchange(best_, {});
}

}  // namespace svm
