#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

#include "svm/matrix.h"

#ifdef __EMSCRIPTEN__
#ifndef EIGEN_VECTORIZE
#error "Eigen is scalar: compile with both -msimd128 and -msse4.2"
#endif
#endif

namespace svm {

/// The relative error of one float64 operation.
inline constexpr double kRoundoff = std::numeric_limits<double>::epsilon() / 2;

/// Added to a divisor that may be 0.
inline constexpr double kTiny = 1e-300;

using Values = Eigen::Map<Array>;
using ConstValues = Eigen::Map<const Array>;

inline Values valuesOf(Array& array) { return {array.data(), array.size()}; }
inline Values columnOf(Matrix& matrix, Index column) { return {matrix.col(column).data(), matrix.rows()}; }

inline Array gather(const Array& from, const Indexes& rows) {
  Array to(std::ssize(rows));
  for (Index i = 0; i < to.size(); ++i) to[i] = from[rows[i]];
  return to;
}

inline Indexes gather(const Indexes& from, Indexes rows) {
  for (Index& row : rows) row = from[row];
  return rows;
}

Matrix gather(const Matrix& from, const Indexes& rows);

/// The indexes below `size` that pass `test`, found without a branch to mispredict.
template <class Test>
Indexes indexesWhere(Index size, const Test& test) {
  Indexes found(size + 1);
  Index count = 0;
  for (Index i = 0; i < size; ++i) {
    found[count] = i;
    count += static_cast<Index>(test(i));
  }
  found.resize(count);
  return found;
}

inline Indexes allIndexes(Index size) {
  Indexes all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

template <class Test>
void keepWhere(Indexes& indexes, const Test& test) {
  Index count = 0;
  for (const Index i : indexes) {
    indexes[count] = i;
    count += static_cast<Index>(test(i));
  }
  indexes.resize(count);
}

inline Indexes nonZero(const Array& values) {
  return indexesWhere(values.size(), [&](Index i) { return values[i] != 0; });
}

/// Like Eigen's allFinite, but vectorised: 0·x is NaN unless x is finite.
template <class Derived>
bool finite(const Eigen::DenseBase<Derived>& values) {
  return (values.derived().array() * 0.0).sum() == 0;
}

/// Knuth's two-sum keeps what each addition rounds off, so the error does not grow with the count.
class CompensatedSum {
 public:
  void add(double term) {
    const double next = sum_ + term;
    const double absorbed = next - sum_;
    lost_ += (sum_ - (next - absorbed)) + (term - absorbed);
    sum_ = next;
  }
  [[nodiscard]] double value() const { return sum_ + lost_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

/// Goes round 0 … size − 1 in steps of about size/φ, so that any stretch is an even sample of sorted data.
class Scatter {
 public:
  explicit Scatter(Index size)
      : size_(size), stride_(static_cast<Index>(0.618034 * static_cast<double>(size))) {
    while (std::gcd(stride_, size_) > 1) ++stride_;
  }
  Index next() {
    at_ += stride_;
    if (at_ >= size_) at_ -= size_;
    return at_;
  }

 private:
  Index size_;
  Index stride_;
  Index at_ = 0;
};

/// At most `most` rows, spread evenly through the table.
inline Indexes sampleRows(Index rows, Index most) {
  Indexes sample(std::min(rows, most));
  Scatter order(rows);
  for (Index& row : sample) row = order.next();
  return sample;
}

}  // namespace svm
