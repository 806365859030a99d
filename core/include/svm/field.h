#pragma once

#include <array>
#include <cstdint>

#include "svm/matrix.h"
#include "svm/model.h"

namespace svm {

enum class FieldOutput : std::uint8_t {
  Decision,       ///< One plane a machine.
  Probabilities,  ///< One plane a class.
  Vote,           ///< The predicted class's index, then the least |f| among its machines.
};

/// A rectangle of pixels, in the data's own units.
struct View {
  std::array<double, 2> x{-1, 1};
  std::array<double, 2> y{-1, 1};  ///< Ignored for a model of one column.
  Index width = 0;
  Index height = 0;
  std::array<Index, 2> axes{0, 1};
  Array at;  ///< The other columns' values, one a column. Empty means the training mean.
  FieldOutput output = FieldOutput::Decision;
  /// Empty, or two rows u and v that take the place of `axes`: the pixel (x, y) is the point at + x·u + y·v.
  Matrix directions;
};

/// Values at the pixel centres, row 0 at the top, plane after plane.
/// Each f is within 0.001 of its exact value, relatively where |f| > 1. Where a formula has no value, every
/// plane has NaN.
Eigen::ArrayXf field(const Model& model, const View& view);

}  // namespace svm
