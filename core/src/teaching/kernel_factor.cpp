#include "teaching/kernel_factor.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svm {

double innerProduct(const Array& a, const Array& b) { return (a * b).sum(); }

void addMultiple(Array& to, double factor, const Array& from) { to += factor * from; }

KernelFactor::KernelFactor(Points points, double tolerance)
    : points_(std::move(points)),
      first_(points_.size()),
      missing_(points_.diagonal()),
      tolerance_(tolerance) {
  points_.column(0, first_.data());
  for (Index i = 0; i < missing_.size(); ++i) {
    largest_ = std::max({largest_, std::abs(missing_[i]), std::abs(first_[i])});
    missing_[i] += first_[0] - 2 * first_[i];
  }
  // Below this, a pivot would be made of the rounding errors in the subtractions before it.
  tolerance_ = std::max(tolerance_, 200 * kRoundoff * largest_);
}

bool KernelFactor::grow() {
  const Index pivot = std::max_element(missing_.data(), missing_.data() + missing_.size()) - missing_.data();
  if (!(missing_[pivot] > tolerance_)) return false;
  Array column(points_.size());
  points_.column(pivot, column.data());
  addMultiple(column, -1, first_);
  for (const Array& earlier : coordinates_) addMultiple(column, -earlier[pivot], earlier);
  const double length = std::sqrt(missing_[pivot]);
  for (Index i = 0; i < column.size(); ++i) {
    column[i] = (column[i] - first_[pivot] + first_[0]) / length;
    missing_[i] -= column[i] * column[i];
  }
  missing_[pivot] = 0;
  coordinates_.push_back(std::move(column));
  return true;
}

}  // namespace svm
