#pragma once

#include "kernel/points.h"
#include "svm/model.h"

namespace svm {

/// Means and standard deviations (over n − 1), as R's `scale` gives them. A constant column is only centred.
Scaling fitScaling(const Matrix& x, const Array& y, const Options& options);

/// Where to measure scaled points from, or 0 where the model would change with the origin.
Array chooseOrigin(const Matrix& x, const Scaling& scaling, const Parameters& parameters);

/// Points in the data's own units, as the model's kernel sees them. Throws Overflow where it cannot.
Points kernelPoints(const Model& model, Matrix x);

}  // namespace svm
