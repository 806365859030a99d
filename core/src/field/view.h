#pragma once

#include "field/term_painter.h"
#include "svm/field.h"

namespace svm {

/// Throws unless the model can be shaded in this view.
void checkView(const Model& model, const View& view);

/// How many values each pixel has.
Index planesOf(const Model& model, FieldOutput output);
inline bool isOblique(const View& view) { return view.directions.size() > 0; }
/// A point of the view's plane, as one row.
Matrix placeOf(const Model& model, const View& view);
/// Where the pixels' centres lie, in the data's own units.
PixelGrid gridOf(const Model& model, const View& view);

}  // namespace svm
