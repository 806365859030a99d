#include "field/slice.h"

#include <algorithm>
#include <cmath>

#include "kernel/points.h"
#include "kernel/product.h"

namespace svm {
namespace {

[[gnu::always_inline]] inline void squaredOffsets(const Array& nodes, double from, double* out) {
  forEach({0, nodes.size()},
          [=, nodes = nodes.data()](auto at) { at.store(out, (at(nodes) - from) * (at(nodes) - from)); });
}

}  // namespace

Slice::Slice(const Model& model, const Machine& machine, const Matrix& vectors, const Array& at,
             std::array<Index, 2> axes, double shear)
    : kernel_(makeKernel(model.parameters)),
      shear_(shear),
      bias_(machine.centredBias * model.scaling.targetScale + model.scaling.targetCenter),
      weights_(ConstValues(machine.coefficients.data(), std::ssize(machine.coefficients)) *
               model.scaling.targetScale) {
  const Matrix own = gather(vectors, machine.vectors);
  const bool radial = kernel_->gaussian && shear == 0;
  x_ = own.col(axes[0]);
  y_ = own.cols() > 1 ? Array(own.col(axes[1])) : Array::Zero(own.rows());
  squaredNorms_ = x_.square() + y_.square();
  rest_.setZero(own.rows());
  for (Index c = 0; c < own.cols(); ++c) {
    if (c == axes[0] || c == axes[1]) continue;
    const auto column = own.col(c).array();
    if (radial) {
      rest_ += (column - at[c]).square();
    } else {
      rest_ += column * at[c];
    }
    squaredNorms_ += column.square();
    restSquaredNorm_ += at[c] * at[c];
  }
  if (radial && own.cols() > 2) {
    kernel_->apply(valuesOf(rest_));
    weights_ *= rest_;
  }
  cutoff_ = std::log(1 + weights_.abs().sum() / 1e-5);
  if (kernel_->series) degree_ = kernel_->series->degree();
}

Slice::Part Slice::whole() const { return {nonZero(weights_), bias_}; }

Slice::Part Slice::within(const Part& outer, const Box& tile) const {
  if (degree_ > 0) return outer;
  const Box box{{tile.centre[0] + shear_ * tile.centre[1], tile.centre[1]},
                {tile.half[0] + std::abs(shear_) * tile.half[1], tile.half[1]}};
  Part part{{}, outer.constant};
  part.terms.reserve(outer.terms.size());
  if (kernel_->taylor) part.span = 2 * box.half * std::sqrt(*kernel_->taylor);
  if (const std::optional<double> gamma = kernel_->gaussian) {
    part.terms = outer.terms;
    keepWhere(part.terms, [&, reach = cutoff_ / *gamma, x = x_.data(), y = y_.data()](Index j) {
      const TwoValues offset = TwoValues{x[j], y[j]} - TwoValues{box.centre[0], box.centre[1]};
      const TwoValues gap =
          greater(TwoValues{}, greater(offset, -offset) - TwoValues{box.half[0], box.half[1]});
      return total(gap * gap) < reach;
    });
  } else if (const std::optional<Saturation> sigmoid = kernel_->saturation) {
    for (const Index j : outer.terms) {
      const Eigen::Array2d slope = sigmoid->gamma * Eigen::Array2d(x_[j], y_[j]);
      const double middle = (slope * box.centre).sum() + sigmoid->gamma * rest_[j] + sigmoid->coef0;
      const Eigen::Array2d swing = slope.abs() * box.half;
      if (2 * (std::abs(middle) - swing.sum()) > cutoff_ + 1) {
        part.constant += middle > 0 ? weights_[j] : -weights_[j];
      } else {
        part.terms.push_back(j);
        part.span = part.span.max(2 * swing);
      }
    }
  } else {
    part.terms = outer.terms;
  }
  if (shear_ != 0) {
    // The part of the box's width that comes from the shear shrinks only with the tile's height.
    const double sheared = part.span[0] * (1 - tile.half[0] / std::max(box.half[0], 1e-300));
    part.span += Eigen::Array2d(-sheared, sheared);
  }
  return part;
}

Matrix Slice::evaluate(const Part& part, const Array& xs, const Array& ys) const {
  Matrix f = Matrix::Constant(xs.size(), ys.size(), part.constant);
  const Index count = std::ssize(part.terms);
  if (kernel_->gaussian && shear_ == 0) {
    // A Gaussian is a function of x times a function of y, so the grid is a matrix product.
    constexpr Index kBlock = 128;
    Matrix across;
    Matrix down;
    for (Index start = 0; start < count; start += kBlock) {
      const Index size = std::min(kBlock, count - start);
      across.resize(xs.size(), size);
      down.resize(ys.size(), size);
      for (Index k = 0; k < size; ++k) {
        squaredOffsets(xs, x_[part.terms[start + k]], &across(0, k));
        squaredOffsets(ys, y_[part.terms[start + k]], &down(0, k));
      }
      kernel_->apply({across.data(), across.size()});
      kernel_->apply({down.data(), down.size()});
      for (Index k = 0; k < size; ++k) {
        forEach({0, ys.size()}, [values = &down(0, k), weight = weights_[part.terms[start + k]]](auto at) {
          at.store(values, weight * at(values));
        });
      }
      f += timesTransposed(across, down);
    }
    return f;
  }

  const Array nodeY = ys.transpose().replicate(xs.size(), 1).reshaped();
  const Array nodeX = xs.replicate(ys.size(), 1) + shear_ * nodeY;
  const Array nodeNorms = nodeX.square() + nodeY.square() + restSquaredNorm_;
  Values sum(f.data(), f.size());
  Array values(f.size());
  // Kahan's summation: at a large C the terms are many orders above f.
  Array lost = Array::Zero(f.size());
  for (const Index j : part.terms) {
    values = nodeX * x_[j] + nodeY * y_[j] + rest_[j];
    fromProducts(kernel_, valuesOf(values), {nodeNorms.data(), nodeNorms.size()}, squaredNorms_[j]);
    values = weights_[j] * values - lost;
    lost = ((sum + values) - sum) - values;
    sum += values;
  }
  return f;
}

}  // namespace svm
