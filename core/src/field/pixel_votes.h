#pragma once

#include <optional>

#include "field/term_painter.h"
#include "svm/model.h"

namespace svm {

/// A field of votes, by predicting each pixel. Painting takes every machine at every pixel, and a vote asks
/// for only a few machines for each class. It gives nothing where painting is still the quicker.
std::optional<Eigen::ArrayXf> pixelVotes(const Model& model, const PixelGrid& grid, Index width,
                                         Index height);

}  // namespace svm
