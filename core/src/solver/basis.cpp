#include "solver/basis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lanes.h"
#include "solver/triangular.h"

namespace svm {

Basis::Saved Basis::save() {
  for (Index& k : members_) k = set_.members()[k];
  for (Index& k : references_) k = k < 0 ? k : set_.members()[k];
  return {std::move(members_), references_, std::move(factor_), updates_};
}

bool Basis::restore(Saved saved) {
  const Indexes& all = set_.members();
  bool found = true;
  const auto locate = [&](Index& v) {
    const Index k = std::ranges::lower_bound(all, v) - all.begin();
    found = found && k < set_.size() && all[k] == v && set_.isFree(k);
    v = k;
  };
  std::ranges::for_each(saved.members, locate);
  for (int g = 0; g < set_.groups(); ++g) locate(saved.references[g]);
  if (!found) return false;
  members_ = std::move(saved.members);
  references_ = saved.references;
  factor_ = std::move(saved.factor);
  updates_ = saved.updates;
  scratch_.resize(capacity());
  return true;
}

void Basis::makeRoom() {
  const Index count = size();
  if (capacity() > count) return;
  constexpr Index kLeastGrowth = 16;
  const Index rows = count + count / 8 + kLeastGrowth;
  Matrix larger(rows, rows);
  for (Index c = 0; c < count; ++c) std::copy_n(&factor_(c, c), count - c, &larger(c, c));
  factor_.swap(larger);
  scratch_.resize(rows);
}

/// Fills the factor's row after the members, from a vector's inner products with them in `scratch_`.
void Basis::setLastRow() {
  forward(factor_, scratch_.data(), size());
  factor_.row(size()).head(size()) = scratch_.head(size()).transpose();
}

void Basis::propose(Index k) {
  makeRoom();
  const Index reference = referenceOf(k);
  const double* own = set_.columns[k];
  const double* base = set_.columns[reference];
  const auto product = [&](Index other) {
    const Index otherReference = referenceOf(other);
    return (own[other] - base[other]) - (own[otherReference] - base[otherReference]);
  };
  for (Index i = 0; i < size(); ++i) scratch_[i] = product(members_[i]);
  setLastRow();
  curvature_ = product(k) - scratch_.head(size()).square().sum();
  candidate_ = k;
}

void Basis::proposeLevelling() {
  makeRoom();
  for (Index i = 0; i < size(); ++i)
    scratch_[i] = set_.residual[members_[i]] - set_.residual[referenceOf(members_[i])];
  setLastRow();
}

void Basis::response(Array& changes) const {
  changes.head(size()) = -factor_.row(size()).head(size()).transpose();
  backward(factor_, changes.data(), size());
}

void Basis::admit(double curvature) {
  factor_(size(), size()) = std::sqrt(curvature);
  members_.push_back(std::exchange(candidate_, -1));
}

void Basis::remove(Index k) {
  const int group = set_.groupOf(k);
  if (k != references_[group]) return removeRow(std::ranges::find(members_, k) - members_.begin());

  const auto inGroup = [&](Index other) { return other >= 0 && set_.groupOf(other) == group; };
  const Index heir = std::ranges::find_if(members_, inGroup) - members_.begin();
  if (heir == size()) {
    if (inGroup(candidate_)) references_[group] = std::exchange(candidate_, -1);
    return;
  }
  // The group's first member becomes its reference. Differences from it are the later rows less its own, so
  // the factor stays triangular.
  for (Index row = heir + 1; row <= size(); ++row) {
    if (inGroup(row < size() ? members_[row] : candidate_)) {
      factor_.row(row).head(heir + 1) -= factor_.row(heir).head(heir + 1);
    }
  }
  references_[group] = members_[heir];
  removeRow(heir);
}

void Basis::removeRow(Index row) {
  const Index count = size();
  const Index rows = count + 1;
  for (Index c = 0; c <= row; ++c) {
    double* column = factor_.col(c).data();
    std::copy(column + row + 1, column + rows, column + row);
  }
  // The later rows have moved up, so each sticks out one place. Givens rotations fold it back in.
  for (Index c = row; c + 1 < count; ++c) {
    double* left = factor_.col(c).data();
    double* right = factor_.col(c + 1).data();
    const double length = std::sqrt(left[c] * left[c] + right[c + 1] * right[c + 1]);
    const double cosine = left[c] / length;
    const double sine = right[c + 1] / length;
    forEach({c, rows - 1 - c}, [=](auto at) {
      const Lanes<double> a = at(left);
      const Lanes<double> b = at(right + 1);
      at.store(left, cosine * a + sine * b);
      at.store(right, cosine * b - sine * a);
    });
  }
  if (proposing()) curvature_ += factor_(count - 1, count - 1) * factor_(count - 1, count - 1);
  ++updates_;
  members_.erase(members_.begin() + row);
}

}  // namespace svm
