#pragma once

#include "kernel/kernels.h"
#include "svm/field.h"

namespace svm {

/// Pixel positions along one side of the view, in the kernel's coordinates.
struct Axis {
  double first;  ///< The centre of pixel 0.
  double step;

  [[nodiscard]] double at(double pixel) const { return first + step * pixel; }
};

/// A rectangle in the kernel's coordinates.
struct Box {
  Eigen::Array2d centre;
  Eigen::Array2d half;
};

/// One machine's f on the plane of a view. The other columns are folded into each term.
class Slice {
 public:
  /// Whether the kernel declares enough about how it bends for f to be interpolated.
  static bool suits(const KernelFunction& kernel) {
    return kernel.series || kernel.taylor || kernel.saturation;
  }

  /// `vectors` are the model's support vectors, and `at` a point of the plane, both as the kernel sees them.
  /// The place (x, y) has x + shear·y in the first of the `axes`, and y in the second.
  Slice(const Model& model, const Machine& machine, const Matrix& vectors, const Array& at,
        std::array<Index, 2> axes, double shear = 0);

  /// The terms that still vary within a box, and the sum of those that do not.
  struct Part {
    Indexes terms;
    double constant = 0;
    /// The box's width and height, in units of the shortest distance over which one of its terms bends.
    Eigen::Array2d span{0, 0};
  };

  [[nodiscard]] Part whole() const;
  [[nodiscard]] Part within(const Part& outer, const Box& tile) const;

  /// f on a grid: one row for each of `xs`, one column for each of `ys`.
  [[nodiscard]] Matrix evaluate(const Part& part, const Array& xs, const Array& ys) const;

  /// f's degree in each coordinate, or 0 where it is no polynomial.
  [[nodiscard]] Index degree() const { return degree_; }

 private:
  Kernel kernel_;
  Index degree_ = 0;
  double shear_;
  double bias_;
  Array weights_;
  Array x_;
  Array y_;
  Array rest_;  ///< Each term's inner product with `at`, over the other columns.
  Array squaredNorms_;
  double restSquaredNorm_ = 0;
  /// A term whose kernel value is within exp(−cutoff) of a constant counts as that constant.
  double cutoff_ = 0;
};

}  // namespace svm
