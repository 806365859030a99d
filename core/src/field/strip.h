#pragma once

#include <array>

#include "field/slice.h"
#include "lanes.h"

namespace svm {

/// Every machine's f over some whole rows of a view.
///
/// Where f is smooth from pixel to pixel, only every few rows are painted, and any other is the cubic through
/// the four around it. That takes a quarter of a Painter's arithmetic, and only for the machines in use.
class Strip {
 public:
  /// One row of pixels.
  struct Row {
    /// Machine m's f at a vector of pixels. It may read up to `kOverrun` pixels past the row's end.
    [[gnu::always_inline]] Lanes<float> operator()(auto at, Index m) const {
      const float* f = first + m * machineStride;
      return (weights[0] * at(f) + weights[1] * at(f + stride)) +
             (weights[2] * at(f + 2 * stride) + weights[3] * at(f + 3 * stride));
    }

    [[nodiscard, gnu::always_inline]] float at(Index x, Index m) const {
      return stride == 0 ? first[m * machineStride + x] : (*this)(At<float, false>{x}, m)[0];
    }

    const float* first;
    Index stride;
    Index machineStride;
    std::array<Lanes<float>, 4> weights;
  };
  static constexpr Index kOverrun = Index{4} * Simd<float>::kWidth;
  /// A cubic may lead from large values to small ones, so spaced rows need a Painter with this unit. Its
  /// errors are then no worse than float32's rounding, which `roughness` allows for.
  static constexpr double kUnit = 1000;

  /// How far apart the painted rows can be, going by how sharply the kernel bends.
  static Index spacingFor(const Slice& slice, Axis x, Axis y, Index width, Index height);

  /// It has `height` rows, of which those `spacing` apart are painted.
  Strip(Index width, Index height, Index spacing, Index machines);

  /// Where to paint them, a column for each. Spaced rows begin one spacing above the strip.
  Eigen::Map<Eigen::MatrixXf> painted(Index machine) {
    return {&values_[machine * width_ * rows_], width_, rows_};
  }
  /// The cubics' largest error, as a part of what a field's promise allows them.
  [[nodiscard]] double roughness() const;
  [[nodiscard]] Row row(Index y) const;

 private:
  Index width_;
  Index spacing_;
  Index rows_;  ///< How many are painted.
  Eigen::ArrayXf values_;
};

}  // namespace svm
