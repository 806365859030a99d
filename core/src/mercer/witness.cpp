#include "mercer/witness.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "mercer/elimination.h"
#include "mercer/values.h"

namespace svm {
namespace {

/// For each search for a smaller witness, in estimated nanoseconds.
constexpr double kSearchWork = 2e7;

Matrix principal(const Matrix& matrix, const Indexes& rows) {
  return gather(Matrix(gather(matrix, rows).transpose()), rows);
}

/// The kernel's matrix with a diagonal near 1, and with as much added to that diagonal as rounding could have
/// taken from any quadratic form: |cᵀEc| ≤ Σᵢ cᵢ²·Σⱼ|Eᵢⱼ|. So wherever cᵀKc is negative for this matrix, it
/// is negative for the exact kernel too.
struct Favoured {
  Favoured(const Matrix& values, const Matrix& errors)
      : units(values.rows()), matrix(values.rows(), values.rows()) {
    const Index n = values.rows();
    for (Index i = 0; i < n; ++i) {
      const double own = std::abs(values(i, i)) + errors(i, i);
      const double size = own > 0 ? own : values.col(i).cwiseAbs().maxCoeff();
      units[i] = 1 / std::sqrt(std::max(size, kTiny));
    }
    for (Index j = 0; j < n; ++j) {
      matrix.col(j) = (values.col(j) + values.row(j).transpose()).array() * units * (units[j] / 2);
      const double rounding =
          ((errors.col(j) + errors.row(j).transpose()).array() * units).sum() * (units[j] / 2);
      // The second part is for the elimination's own rounding.
      matrix(j, j) += rounding + 32 * kRoundoff * static_cast<double>(n);
    }
  }

  Array units;  ///< What multiplies each row and column.
  Matrix matrix;
};

double formOf(const Matrix& matrix, const Array& c) {
  CompensatedSum sum;
  for (Index j = 0; j < c.size(); ++j) {
    for (Index i = 0; i < c.size(); ++i) sum.add(c[i] * c[j] * matrix(i, j));
  }
  return sum.value();
}

/// A witness on the chosen rows, if they have one. Its c is the eigenvector of their lowest eigenvalue,
/// rounded to as few decimals as leave cᵀKc at least half as negative.
std::optional<Witness> witnessOn(Indexes chosen, const Favoured& favoured, const Matrix& values) {
  if (chosen.empty()) return std::nullopt;
  std::ranges::sort(chosen);
  const Matrix own = principal(favoured.matrix, chosen);
  const Array units = gather(favoured.units, chosen);
  Array c;
  eigenvaluesOf(own, &c);
  c *= units;
  c /= std::ranges::max(c, {}, [](double value) { return std::abs(value); });
  const double form = formOf(own, c / units);
  if (!(form < 0)) return std::nullopt;
  for (const double steps : {1.0, 2.0, 10.0, 100.0, 1e3, 1e4, 1e6}) {
    const Array plain = (c * steps).round() / steps;
    if (!(formOf(own, plain / units) <= form / 2)) continue;
    c = plain;
    break;
  }
  const Indexes used = nonZero(c);
  return Witness{gather(chosen, used), gather(c, used), formOf(principal(values, chosen), c)};
}

}  // namespace

Array eigenvaluesOf(const Matrix& symmetric, Array* lowest) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(
      symmetric, lowest != nullptr ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  if (lowest != nullptr) *lowest = solver.eigenvectors().col(0);
  return solver.eigenvalues();
}

std::optional<Witness> findWitness(const Points& points, bool fewest) {
  Matrix errors;
  const Matrix values = matrixOf(points, &errors);
  Favoured favoured(values, errors);
  Indexes rows = Elimination(favoured.matrix).greedily();
  // Bounding a formula's own rounding is dear, so it waits until the verdict depends on it.
  if (!rows.empty() && !points.kernel()->bounded) {
    favoured = Favoured(values, roundingOf(points));
    rows = Elimination(favoured.matrix).greedily();
  }
  std::optional<Witness> best = witnessOn(rows, favoured, values);
  if (!best || !fewest) return best;

  const auto consider = [&](const Indexes& candidate) {
    if (auto witness = witnessOn(candidate, favoured, values)) best = std::move(witness);
  };
  Elimination all(favoured.matrix);
  consider(all.fromEachStart(std::ssize(best->rows), {kSearchWork}));
  consider(all.exhaustively(std::ssize(best->rows), {kSearchWork}));
  // Among many points that search stops at small sets. Among the witness's own it gets further.
  const Matrix own = principal(favoured.matrix, best->rows);
  consider(gather(best->rows, Elimination(own).exhaustively(own.rows(), {kSearchWork})));
  return best;
}

}  // namespace svm
