#include "mercer/values.h"

#include <cmath>

#include "kernel/not_finite.h"

namespace svm {
namespace {

/// How far rounding may have moved K(xᵢ, xⱼ). Where interval arithmetic gives no bound, as at a pole, this
/// assumes an error in the last few digits.
double roundingAt(const Points& points, Index i, Index j) {
  constexpr double kSlip = 16 * kRoundoff;  // Of one step, which is enough for exp.
  std::vector<Enclosure> u;
  for (const double coordinate : points.x().row(i)) u.push_back({coordinate, coordinate});
  const double width = points.kernel()->enclosure(u, {points.x(), j}, kSlip).width();
  return width < kInfinity ? width : 64 * kSlip * points.norms()[i] * points.norms()[j];
}

}  // namespace

Matrix matrixOf(const Points& points, Matrix* errors) {
  Matrix values(points.size(), points.size());
  if (errors != nullptr) errors->resizeLike(values);
  Array row;
  Array bounds;
  for (Index i = 0; i < points.size(); ++i) {
    points.preciseColumn(points, i, row, bounds);
    requireFinite(valuesOf(row), {points.x(), i}, {points.x()});
    values.col(i) = row;
    if (errors != nullptr) errors->col(i) = bounds;
  }
  return values.transpose();
}

Matrix roundingOf(const Points& points) {
  Matrix errors(points.size(), points.size());
  for (Index j = 0; j < points.size(); ++j) {
    for (Index i = 0; i <= j; ++i) errors(i, j) = errors(j, i) = roundingAt(points, i, j);
  }
  return errors;
}

std::optional<Asymmetry> findAsymmetry(const Points& points, Index partners) {
  // A function of the inner product or of the distance is symmetric.
  if (points.kernel()->argument != KernelFunction::Argument::Points) return std::nullopt;
  Array forward = points.diagonal();
  requireFinite(valuesOf(forward), {points.x()}, {points.x()});
  Array backward;
  Array unused;
  std::optional<Asymmetry> found;
  double worst = 1e-9;  // Over the norms. Less than this changes no model.
  Scatter order(points.size());
  for (Index k = 0; k < std::min(partners, points.size()); ++k) {
    const Index j = order.next();
    points.column(points, j, valuesOf(forward));
    points.preciseColumn(points, j, backward, unused);
    requireFinite(valuesOf(backward), {points.x(), j}, {points.x()});
    const Array gaps = (forward - backward).abs() / (points.norms() * points.norms()[j]);
    if (!(gaps.maxCoeff() > worst)) continue;
    const Index i = std::ranges::max_element(gaps) - gaps.begin();
    if (std::abs(forward[i] - backward[i]) <= roundingAt(points, i, j) + roundingAt(points, j, i)) continue;
    worst = gaps[i];
    found =
        i < j ? Asymmetry{{i, j}, {forward[i], backward[i]}} : Asymmetry{{j, i}, {backward[i], forward[i]}};
  }
  return found;
}

}  // namespace svm
