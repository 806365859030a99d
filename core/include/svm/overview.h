#pragma once

#include "svm/matrix.h"
#include "svm/model.h"

// Ways to see a table of many columns on a flat plot. Points come in the data's own units.

namespace svm {

/// The first two principal components. A point's coordinate on one is Σ loading·(x − center)/scale.
struct Components {
  Array center;
  Array scale;
  Array first;  ///< Loadings of length 1, of which the largest in size is positive.
  Array second;
  Array shares;  ///< The share of the total variance along each of the two.
};

/// As R's `prcomp` gives them. `scale` standardises the columns first.
Components principalComponents(const Matrix& x, bool scale);

/// The columns from which y is best predicted by nearby rows, ascending: two where y holds classes,
/// and one where it holds a regression's targets.
Indexes bestColumns(const Matrix& x, const Array& y, bool classes);

/// For each column, how far f moves when that column moves by its standard deviation: the root mean square
/// over the machines and a sample of the rows of x. For one linear machine on scaled columns, that is |w|.
Array importance(const Model& model, const Matrix& x);

}  // namespace svm
