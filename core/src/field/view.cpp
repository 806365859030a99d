#include "field/view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks.h"
#include "model/probability.h"
#include "model/scaling.h"

namespace svm {

Index planesOf(const Model& model, FieldOutput output) {
  if (output == FieldOutput::Decision) return std::ssize(model.machines);
  return output == FieldOutput::Vote ? 2 : std::ssize(model.classes);
}

void checkView(const Model& model, const View& view) {
  requireCoordinates(model.parameters);
  const Index columns = model.mean.size();
  require(view.width >= 1, "width", static_cast<double>(view.width), "at least 1");
  require(view.height >= 1, "height", static_cast<double>(view.height), "at least 1");
  for (const auto& [name, range] :
       {std::pair{"The width of the range x", view.x}, {"The width of the range y", view.y}}) {
    require(range[1] > range[0] && range[1] - range[0] < kInfinity, name, range[1] - range[0],
            "finite and above 0");
  }
  for (int k = 0; k < std::min<Index>(columns, 2); ++k) {
    require(view.axes[k] >= 0 && view.axes[k] < columns && view.axes[0] != view.axes[1], "One of axes",
            static_cast<double>(view.axes[k]),
            "a column of the model, from 0, and not the same as the other");
  }
  require(view.at.size() == 0 || view.at.size() == columns, "The length of at",
          static_cast<double>(view.at.size()), "the number of columns");
  if (isOblique(view)) {
    checkPoints(view.directions, model.mean.size());
    require(view.directions.rows() == 2, "The number of directions",
            static_cast<double>(view.directions.rows()), "2");
  }
  if (view.output == FieldOutput::Probabilities) requireProbabilities(model);
  if (view.output == FieldOutput::Vote && !classifies(model.parameters.type)) {
    throw Error(ErrorCode::InvalidInput, "output is \"vote\", but only a classifier has one.");
  }
  const double values = static_cast<double>(view.width) * static_cast<double>(view.height) *
                        static_cast<double>(planesOf(model, view.output));
  if (values > kMaxFieldValues) {
    throw Error(ErrorCode::TooLarge, "The field would have " + text(values) + " values, and the limit is " +
                                         text(kMaxFieldValues) + ".");
  }
}

Matrix placeOf(const Model& model, const View& view) {
  Matrix at = (view.at.size() > 0 ? view.at : model.mean).transpose();
  for (Index c = 0; c < at.size(); ++c) {
    if (!isOblique(view) && (c == view.axes[0] || c == view.axes[1])) at(c) = model.mean[c];
    require(std::isfinite(at(c)), "One of at", at(c), "finite");
  }
  return at;
}

PixelGrid gridOf(const Model& model, const View& view) {
  PixelGrid grid{placeOf(model, view).transpose(), Array::Zero(model.mean.size()),
                 Array::Zero(model.mean.size())};
  for (int k = 0; k < 2; ++k) {
    Array& step = k == 0 ? grid.across : grid.down;
    if (isOblique(view)) {
      step = view.directions.row(k).transpose();
    } else if (view.axes[k] < step.size()) {
      step[view.axes[k]] = 1;
      grid.corner[view.axes[k]] = 0;
    }
    const double from = k == 0 ? view.x[0] : view.y[1];
    const double pixel = k == 0 ? (view.x[1] - from) / static_cast<double>(view.width)
                                : (view.y[0] - from) / static_cast<double>(view.height);
    grid.corner += (from + pixel / 2) * step;
    step *= pixel;
  }
  return grid;
}

}  // namespace svm
