#include "sum/monomial_sum.h"

#include <algorithm>
#include <cmath>

namespace svm {

double MonomialSum::count(Index columns, Index degree) {
  double count = 1;
  for (Index k = 1; k <= degree; ++k) count *= static_cast<double>(columns + k) / static_cast<double>(k);
  return count;
}

MonomialSum::MonomialSum(const Terms& terms, const Series& series)
    : monomials_{{0, 0}}, root_(std::sqrt(series.scale)) {
  const Matrix& x = terms.sources.x();
  const Index degree = std::ssize(series.coefficients) - 1;

  // Each monomial lists its columns in ascending order, so it is made once.
  struct Shape {
    Index order;
    Index repeats;  ///< Of its last column.
    double multinomial;
  };
  std::vector<Shape> shapes{{0, 0, 1}};
  for (Index parent = 0; shapes[parent].order < degree; ++parent) {
    const Shape shape = shapes[parent];
    const Index last = monomials_[parent].column;
    for (Index column = last; column < x.cols(); ++column) {
      const Index repeats = column == last ? shape.repeats + 1 : 1;
      monomials_.push_back({parent, column});
      shapes.push_back(
          {shape.order + 1, repeats,
           shape.multinomial * static_cast<double>(shape.order + 1) / static_cast<double>(repeats)});
    }
  }

  constexpr Index kBlock = 128;
  weights_.setZero(std::ssize(monomials_), terms.functions);
  auto term = terms.terms.begin();
  for (Index start = 0; start < x.rows(); start += kBlock) {
    const Index size = std::min(kBlock, x.rows() - start);
    Matrix block = Matrix::Zero(size, terms.functions);
    for (; term != terms.terms.end() && term->source < start + size; ++term) {
      block(term->source - start, term->function) = term->weight;
    }
    weights_.noalias() += features(x.middleRows(start, size)).transpose() * block;
  }
  for (Index k = 0; k < weights_.rows(); ++k) {
    const double factor = series.coefficients[shapes[k].order] * shapes[k].multinomial;
    squaredNorm_ += factor * weights_(k, 0) * weights_(k, 0);
    weights_.row(k) *= factor;
  }
  const Index operations = 8 * degree + weights_.rows() + std::min(kBlock, x.rows()) + x.rows() / kBlock + 4;
  precision_ = static_cast<double>(operations) * kRoundoff;
}

Matrix MonomialSum::features(const Eigen::Ref<const Matrix>& x) const {
  Matrix values(x.rows(), std::ssize(monomials_));
  values.col(0).setOnes();
  for (Index k = 1; k < values.cols(); ++k) {
    const auto [parent, column] = monomials_[k];
    values.col(k).array() = values.col(parent).array() * (root_ * x.col(column).array());
  }
  return values;
}

void MonomialSum::evaluate(const Matrix& x, Matrix& out) const { out.noalias() = features(x) * weights_; }

}  // namespace svm
