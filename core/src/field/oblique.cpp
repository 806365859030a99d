#include "field/oblique.h"

#include "checks.h"

namespace svm {

Oblique::Oblique(const Model& model, const View& view, const Matrix& supportVectors, const Array& place)
    : vectors(supportVectors.rows(), 4), at(Array::Zero(4)) {
  using Vector = Eigen::VectorXd;
  const Vector u = view.directions.row(0).transpose().array() / model.scaling.scale;
  const Vector v = view.directions.row(1).transpose().array() / model.scaling.scale;
  const Vector first = u.normalized();
  const Vector upright = v - v.dot(first) * first;
  const double sine = u.norm() > 0 ? upright.norm() / v.norm() : 0;
  require(sine > 1e-6, "The sine of the angle between the directions", sine, "above 0.000001");
  const Vector second = upright.normalized();
  shear = v.dot(first) / upright.norm();

  const double across = place.matrix().dot(first);
  const double up = place.matrix().dot(second);
  const Vector offset = place.matrix() - across * first - up * second;
  at[2] = offset.norm();
  const Vector third = offset.normalized();
  vectors.col(0).noalias() = supportVectors * first;
  vectors.col(1).noalias() = supportVectors * second;
  vectors.col(2).noalias() = supportVectors * third;
  // A plane through the origin leaves only rounding errors in `offset`, which point nowhere in particular.
  if (at[2] <= 1e-10 * place.matrix().norm()) vectors.col(2).setZero();
  Array left = Array::Zero(vectors.rows());
  for (Index c = 0; c < supportVectors.cols(); ++c) {
    left += (supportVectors.col(c) - first[c] * vectors.col(0) - second[c] * vectors.col(1) -
             third[c] * vectors.col(2))
                .array()
                .square();
  }
  vectors.col(3) = left.sqrt();

  const auto axis = [](double start, double unit, double from, double to, Index pixels) {
    const double step = unit * (to - from) / static_cast<double>(pixels);
    return Axis{start + unit * from + step / 2, step};
  };
  x = axis(across - shear * up, u.norm(), view.x[0], view.x[1], view.width);
  y = axis(up, upright.norm(), view.y[1], view.y[0], view.height);
}

}  // namespace svm
