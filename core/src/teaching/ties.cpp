#include <algorithm>
#include <cmath>
#include <utility>

#include "model/scaling.h"
#include "svm/primal.h"
#include "svm/teaching.h"
#include "svm/training.h"
#include "teaching/kernel_factor.h"

// Only the points on the margin can change their α and leave f alone. Give each the vector v = ±(Φ(x), 1).
// Another α exists where Σδ·v = 0 for some δ ≠ 0. A free α may move either way, but one at 0 or at its bound
// only inwards, so its v takes the sign of that move, and its δ must not be negative.

namespace svm {
namespace {

/// A unit vector counts as a combination of others when it is this near to one. Coordinates that come from
/// Cholesky's method have about half of float64's digits.
constexpr double kDependent = 3e-7;

/// Scales a vector to length 1, and returns the length that it had.
double normalise(Array& vector) {
  const double length = std::sqrt(innerProduct(vector, vector));
  if (length > 0) vector /= length;
  return length;
}

/// Takes away a unit vector's part along an orthonormal basis. Returns whether anything was left.
bool standsApart(Array& vector, const std::vector<Array>& basis) {
  for (const Array& unit : basis) addMultiple(vector, -innerProduct(vector, unit), unit);
  return normalise(vector) > kDependent;
}

/// Whether 0 is in the convex hull of some unit vectors, which is when no hard margin separates it from them.
bool surroundOrigin(const std::vector<Array>& vectors) {
  const Index count = std::ssize(vectors);
  if (count < 2) return false;
  Matrix x = Matrix::Zero(count + 1, vectors[0].size());
  Array y = Array::Zero(count + 1);
  for (Index i = 0; i < count; ++i) {
    y[i] = 1;
    for (Index c = 0; c < x.cols(); ++c) x(i, c) = vectors[i][c];
  }
  Options options;
  options.kernel = KernelType::Linear;
  options.cost = kInfinity;
  options.scale = false;
  try {
    return train(std::move(x), std::move(y), options).machines[0].margin < kDependent;
  } catch (const Error& error) {
    if (error.code != ErrorCode::NotSeparable && error.code != ErrorCode::IllConditioned) throw;
    return true;
  }
}

/// `moves` has, for each point, the sign of the one way that its coefficient can move, or 0 for both ways.
bool alphaIsUnique(Points points, const std::vector<double>& moves) {
  KernelFactor factor(std::move(points), 0);
  while (factor.grow()) {
  }
  const std::vector<Array>& coordinates = factor.coordinates();
  const auto vectorOf = [&](Index point, double sign) {
    Array vector(std::ssize(coordinates) + 1);
    vector[0] = factor.largest() > 0 ? sign * std::sqrt(factor.largest()) : sign;
    for (Index c = 1; c < vector.size(); ++c) vector[c] = sign * coordinates[c - 1][point];
    normalise(vector);
    return vector;
  };
  std::vector<Array> basis;
  std::vector<Array> oneWay;
  for (const bool free : {true, false}) {
    for (Index point = 0; point < std::ssize(moves); ++point) {
      if ((moves[point] == 0) != free) continue;
      Array vector = vectorOf(point, free ? 1 : moves[point]);
      if (!standsApart(vector, basis)) return false;
      (free ? basis : oneWay).push_back(std::move(vector));
    }
  }
  return !surroundOrigin(oneWay);
}

}  // namespace

Ties ties(const Model& model, Index machine, const Matrix& x, const Array& y) {
  const Optimality conditions = optimality(model, machine, x, y);
  const bool regression = regresses(model.parameters.type);
  const double tube = model.tube / model.scaling.targetScale;
  const double edge = regression ? tube : classifies(model.parameters.type) ? 1 : 0;
  Ties result;
  Indexes rows;
  std::vector<double> moves;
  for (Index i = 0; i < conditions.score.size(); ++i) {
    const double score = conditions.score[i];
    const std::uint8_t kind = conditions.cases[i];
    const bool on =
        kind == 1 || std::abs((regression ? std::abs(score) : score) - edge) <= model.parameters.tolerance;
    result.onMargin.push_back(on ? 1 : 0);
    if (!on || conditions.bound[i] == 0) continue;
    const double side = regression ? std::copysign(1.0, score) : conditions.y[i];
    // A tube with no width has both of its edges in one place.
    const bool bothWays = kind == 1 || (kind == 0 && regression && tube == 0);
    rows.push_back(conditions.rows[i]);
    moves.push_back(bothWays ? 0 : kind == 0 ? side : -side);
  }
  if (conditions.norm && std::ssize(rows) <= kMaxTies)
    result.unique = rows.empty() || alphaIsUnique(trainingPoints(model, x, rows), moves);
  return result;
}

}  // namespace svm
