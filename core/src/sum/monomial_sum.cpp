#include "sum/monomial_sum.h"

#include <algorithm>
#include <cmath>

namespace svm {
namespace {

constexpr Index kSummedTogether = 128;

}  // namespace

double MonomialSum::count(Index columns, Index degree) {
  double count = 1;
  for (Index k = 1; k <= degree; ++k) count *= static_cast<double>(columns + k) / static_cast<double>(k);
  return count;
}

MonomialSum::MonomialSum(const Series& series, Index columns, Index functions)
    : monomials_{{0, 0, 0, 0, 1, series.coefficients[0]}}, root_(std::sqrt(series.scale)) {
  const Index degree = std::ssize(series.coefficients) - 1;
  monomials_.reserve(static_cast<std::size_t>(count(columns, degree)) + 1);
  for (Index index = 0; monomials_[index].order < degree; ++index) {
    const Monomial parent = monomials_[index];
    const Index order = parent.order + 1;
    for (Index column = parent.column; column < columns; ++column) {
      const Index repeats = column == parent.column ? parent.repeats + 1 : 1;
      const double multinomial =
          parent.multinomial * static_cast<double>(order) / static_cast<double>(repeats);
      monomials_.push_back(
          {index, column, order, repeats, multinomial, multinomial * series.coefficients[order]});
    }
  }
  sums_.setZero(std::ssize(monomials_), functions);
  operations_ = static_cast<double>(8 * degree + sums_.rows() + kSummedTogether + 4);
}

Matrix MonomialSum::features(const Matrix& x, Index start, Index count) const {
  Matrix values(count, std::ssize(monomials_));
  columnOf(values, 0).setOnes();
  for (Index k = 1; k < values.cols(); ++k) {
    const ConstValues coordinate(&x(start, monomials_[k].column), count);
    columnOf(values, k) = columnOf(values, monomials_[k].parent) * (root_ * coordinate);
  }
  return values;
}

Matrix MonomialSum::map(const Matrix& x) const {
  Matrix values = features(x, 0, x.rows());
  Index count = 0;
  for (Index k = 1; k < values.cols(); ++k) {
    if (monomials_[k].factor > 0)
      columnOf(values, count++) = std::sqrt(monomials_[k].factor) * columnOf(values, k);
  }
  values.conservativeResize(Eigen::NoChange, count);
  return values;
}

void MonomialSum::add(const Terms& terms) {
  const Matrix& x = terms.sources.x();
  auto term = terms.terms.begin();
  for (Index start = 0; start < x.rows(); start += kSummedTogether, ++operations_) {
    const Index size = std::min(kSummedTogether, x.rows() - start);
    Matrix weights = Matrix::Zero(size, terms.functions);
    for (; term != terms.terms.end() && term->source < start + size; ++term) {
      weights(term->source - start, term->function) = term->weight;
    }
    Matrix values = features(x, start, size);
    for (Index function = 0; function < terms.functions; ++function) {
      for (Index k = 0; k < values.cols(); ++k)
        sums_(k, function) += (columnOf(values, k) * columnOf(weights, function)).sum();
    }
  }
}

void MonomialSum::evaluate(const Matrix& x, Matrix& out) const {
  Matrix values = features(x, 0, x.rows());
  out.setZero(x.rows(), sums_.cols());
  for (Index function = 0; function < sums_.cols(); ++function) {
    for (Index k = 0; k < values.cols(); ++k) {
      const double weight = monomials_[k].factor * sums_(k, function);
      if (weight != 0) columnOf(out, function) += weight * columnOf(values, k);
    }
  }
}

double MonomialSum::squaredNorm() const {
  double sum = 0;
  for (Index k = 0; k < sums_.rows(); ++k) sum += monomials_[k].factor * sums_(k, 0) * sums_(k, 0);
  return sum;
}

}  // namespace svm
