#pragma once

#include <vector>

#include "svm/model.h"

namespace svm {

/// Fits a machine's sigmoid to held-out decision values of its earlier and later class, by Platt's method
/// with the Newton iteration of Lin, Lin and Weng (Machine Learning 68, 2007). The slope is never negative.
void fitSigmoid(const std::vector<double>& earlier, const std::vector<double>& later, Machine& machine);

/// The scale of a Laplace law for held-out residuals, without those past five standard deviations.
double laplaceScale(const Array& residuals);

/// Turns decision values, one column a machine, into probabilities, one column a class. Several classes are
/// coupled by the second method of Wu, Lin and Weng (JMLR 5, 2004).
Matrix couple(const Model& model, const Matrix& decisions);

/// Throws unless the model is a classifier with fitted sigmoids.
void requireProbabilities(const Model& model);

}  // namespace svm
