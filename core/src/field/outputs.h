#pragma once

#include "field/strip.h"
#include "svm/model.h"

namespace svm {

/// One row of pixels in each of a field's planes, a column for each plane.
using PlaneRows = Eigen::Map<Eigen::MatrixXf, 0, Eigen::OuterStride<>>;

/// Each writes one of a field's outputs, from the machines' f.
void writeDecisions(const Strip::Row& f, PlaneRows out);
void writeVotes(const Model& model, const Strip::Row& f, PlaneRows out);
void writeProbabilities(const Model& model, const Strip::Row& f, PlaneRows out);

/// Makes every plane NaN where any machine's f is.
void markUndefined(const Model& model, const Strip::Row& f, PlaneRows out);

}  // namespace svm
