#pragma once

#include "kernel/points.h"
#include "svm/model.h"

namespace svm {

/// Means and standard deviations (over n − 1), as R's `scale` gives them. A constant column is only centred.
Scaling fitScaling(const Matrix& x, const Array& y, const Options& options);

/// The parts of a model that say where its kernel sees a point: the parameters, scaling, origin and mean.
/// `matrix` is what `takeMatrix` took out of x, if anything.
Model frameOf(const Matrix& x, const Array& y, const Options& options,
              std::shared_ptr<const Matrix> matrix = {});

/// Points that have been through any transform, scaled and measured from the origin.
Matrix scaledPoints(const Model& model, const Matrix& z);

/// Points in the data's own units, as the model's kernel sees them.
Points kernelPoints(const Model& model, const Matrix& x);
Points kernelPoints(const Model& model, const Matrix& x, Group rows);

/// The same for some of the model's training rows. This works for a precomputed kernel too.
Points trainingPoints(const Model& model, const Matrix& x, const Indexes& rows);

}  // namespace svm
