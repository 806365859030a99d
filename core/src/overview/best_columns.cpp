#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "checks.h"
#include "overview/standard.h"
#include "svm/overview.h"

// A choice of columns is scored by the leave-one-out error of the Nadaraya-Watson average (Hastie, Tibshirani
// and Friedman, The Elements of Statistical Learning, section 6.1). Unlike a linear discriminant, it also
// finds classes that lie in rings or in opposite corners.

namespace svm {
namespace {

/// Each choice costs the square of this many rows.
constexpr Index kScoredRows = 400;
/// Of a wider table, only this many columns are tried: those most correlated with the targets.
constexpr Index kCandidates = 24;
/// The weight of the overall mean in every average, which is all that a row with no neighbours gets.
constexpr double kPriorWeight = 0.5;
/// A column of few values plots as stripes, in which points hide one another. So it must win clearly: the
/// error counts for this much more, times the share of pairs of rows that tie in it.
constexpr double kTiePenalty = 0.4;

/// One column of 0 and 1 for each class.
Matrix indicatorsOf(const Array& y) {
  std::map<double, Index> columns;
  for (const double label : y) columns.try_emplace(label, std::ssize(columns));
  Matrix indicators = Matrix::Zero(y.size(), std::ssize(columns));
  for (Index i = 0; i < y.size(); ++i) indicators(i, columns[y[i]]) = 1;
  return indicators;
}

Indexes candidatesOf(const Matrix& z, const Matrix& targets) {
  Array correlation = z.transpose().lazyProduct(targets).rowwise().squaredNorm();
  Indexes columns(std::min(kCandidates, z.cols()));
  for (Index& column : columns) {
    correlation.maxCoeff(&column);
    correlation[column] = -1;
  }
  return columns;
}

/// The Gaussian weight of each pair of rows in one standardised column. A row has none with itself.
Matrix closenessOf(const Array& values) {
  // Scott's rule for two dimensions gives n^(−1/6). Half of that resolves classes that nearly touch.
  const double width = 0.5 * std::pow(static_cast<double>(values.size()), -1.0 / 6);
  Matrix weights(values.size(), values.size());
  for (Index i = 0; i < values.size(); ++i) {
    weights.col(i) = (-0.5 * ((values - values[i]) / width).square()).max(-50.0).exp();
    weights(i, i) = 0;
  }
  return weights;
}

/// The targets are centred, so the overall mean adds nothing to a numerator.
double leaveOneOutError(const Matrix& weights, const Matrix& targets) {
  double error = 0;
  for (Index i = 0; i < targets.rows(); ++i) {
    const double total = weights.col(i).sum() + kPriorWeight;
    for (Index k = 0; k < targets.cols(); ++k) {
      const double miss = targets(i, k) - weights.col(i).dot(targets.col(k)) / total;
      error += miss * miss;
    }
  }
  return error;
}

}  // namespace

Indexes bestColumns(const Matrix& x, const Array& y, bool classes) {
  checkPoints(x, x.cols());
  checkTargets(y, x.rows(), classes ? Type::CClassification : Type::EpsRegression);
  checkTwoByTwo(x);
  const Indexes rows = sampleRows(x.rows(), kScoredRows);
  const Matrix sample = gather(x, rows);
  const Matrix z = standardised(sample, standardScaling(sample));
  const Matrix given = classes ? indicatorsOf(gather(y, rows)) : Matrix(gather(y, rows));
  // Standardised indicators give a rare class as much say as a common one.
  const Matrix targets = standardised(given, standardScaling(given));

  const Indexes candidates = candidatesOf(z, targets);
  std::vector<Matrix> closeness;
  closeness.reserve(candidates.size());
  Array ties = Array::Zero(z.cols());
  for (const Index column : candidates) {
    const Matrix& weights = closeness.emplace_back(closenessOf(z.col(column)));
    ties[column] = static_cast<double>((weights.array() == 1).count()) / static_cast<double>(weights.size());
  }

  Indexes best;
  double least = 0;
  const auto consider = [&](const Matrix& weights, Indexes columns) {
    const double error = leaveOneOutError(weights, targets) * (1 + kTiePenalty * gather(ties, columns).sum());
    if (!best.empty() && error >= least) return;
    least = error;
    best = std::move(columns);
  };
  for (Index a = 0; a < std::ssize(candidates); ++a) {
    if (!classes) consider(closeness[a], {candidates[a]});
    for (Index b = 0; classes && b < a; ++b) {
      const auto [low, high] = std::minmax(candidates[a], candidates[b]);
      consider(closeness[a].cwiseProduct(closeness[b]), {low, high});
    }
  }
  return best;
}

}  // namespace svm
