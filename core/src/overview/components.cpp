#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "checks.h"
#include "overview/standard.h"
#include "svm/overview.h"

// The block Lanczos method (Golub and Van Loan, Matrix Computations, section 10.3): the leading eigenvectors
// of XᵀX are sought in the span of two vectors and their repeated products with it. That takes a fixed number
// of passes over the table, where the whole decomposition would take as many as it has columns.

namespace svm {
namespace {

/// The span's dimension. A table with no more columns than this is decomposed exactly.
constexpr Index kSpan = 64;
/// A vector that shrinks to this share of its length on leaving the span was already in it.
constexpr double kInSpan = 1e-8;

/// A vector with no pattern that a table's columns might share.
Eigen::VectorXd arbitraryVector(Index size, Index serial) {
  Eigen::VectorXd vector(size);
  for (Index c = 0; c < size; ++c) {
    const double angle = static_cast<double>(c + 1) * static_cast<double>(c + serial + 2);
    vector[c] = std::sin(angle * static_cast<double>(serial + 1));
  }
  return vector;
}

/// Makes `vector` a unit vector at right angles to the first `count` columns of `basis`, if it can be.
bool leaveSpan(Eigen::VectorXd& vector, const Matrix& basis, Index count) {
  const double length = vector.norm();
  // The second pass removes what rounding left after the first.
  for (Index k = 0; k < 2 * count; ++k) vector -= basis.col(k % count).dot(vector) * basis.col(k % count);
  if (vector.norm() <= kInSpan * length) return false;
  vector.normalize();
  return true;
}

Array loadingsOf(const Matrix& basis, const Eigen::VectorXd& weights) {
  const Array loadings = basis * weights;
  return loadings.maxCoeff() >= -loadings.minCoeff() ? loadings : Array(-loadings);
}

}  // namespace

Components principalComponents(const Matrix& x, bool scale) {
  checkPoints(x, x.cols());
  checkTwoByTwo(x);
  Scaling scaling = standardScaling(x);
  if (!scale) scaling.scale.setOnes();
  Matrix z = standardised(x, scaling);
  // The directions do not depend on the units, and in these no square overflows.
  if (const double largest = z.cwiseAbs().maxCoeff(); largest > 0) z /= largest;

  const Index span = std::min(kSpan, z.cols());
  Matrix basis(z.cols(), span);
  Matrix scores(z.rows(), span);
  for (Index k = 0, serial = 0; k < span; ++k) {
    Eigen::VectorXd next = Eigen::VectorXd::Zero(z.cols());
    if (k >= 2) next.noalias() = z.transpose() * scores.col(k - 2);
    while (!leaveSpan(next, basis, k)) next = arbitraryVector(z.cols(), serial++);
    basis.col(k) = next;
    scores.col(k).noalias() = z * next;
  }

  const Eigen::SelfAdjointEigenSolver<Matrix> within(Matrix(scores.transpose().lazyProduct(scores)));
  const double total = std::max(z.squaredNorm(), 1.0);
  return {scaling.center, scaling.scale, loadingsOf(basis, within.eigenvectors().col(span - 1)),
          loadingsOf(basis, within.eigenvectors().col(span - 2)),
          within.eigenvalues().tail(2).reverse().array().max(0.0) / total};
}

}  // namespace svm
