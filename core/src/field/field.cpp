#include "svm/field.h"

#include <algorithm>
#include <cmath>

#include "field/oblique.h"
#include "field/outputs.h"
#include "field/painter.h"
#include "field/pixel_votes.h"
#include "field/term_painter.h"
#include "field/view.h"
#include "model/scaling.h"

namespace svm {
namespace {

/// How many values of f may wait at once to be turned into votes or probabilities. With this many, a plot of
/// eight classes fits in the memory that the engine starts with.
constexpr Index kStripValues = 1'500'000;
/// Rows that are spaced out come with three more around them, which a thin strip would not repay.
constexpr Index kLeastSpacedRows = 8;

Axis axisOf(const Model& model, Index column, double from, double to, Index pixels) {
  if (column >= model.origin.size()) return {0, 0};
  const double scale = model.scaling.scale[column];
  const double step = (to - from) / scale / static_cast<double>(pixels);
  return {(from - model.scaling.center[column]) / scale - model.origin[column] + step / 2, step};
}

/// Each machine's f on the view's plane, and where the pixels lie there. The general route has no slices.
struct Plane {
  std::vector<Slice> slices;
  Axis x{};
  Axis y{};
};

Plane planeOf(const Model& model, const View& view) {
  if (!model.parameters.transform.empty() || !Slice::suits(*makeKernel(model.parameters))) return {};
  const Array point = kernelPoints(model, placeOf(model, view)).x().transpose();
  const Points vectors = kernelPoints(model, model.supportVectors);
  std::vector<Slice> slices;
  slices.reserve(model.machines.size());
  if (isOblique(view)) {
    const Oblique turned(model, view, vectors.x(), point);
    for (const Machine& machine : model.machines)
      slices.emplace_back(model, machine, turned.vectors, turned.at, std::array<Index, 2>{0, 1},
                          turned.shear);
    return {std::move(slices), turned.x, turned.y};
  }
  for (const Machine& machine : model.machines)
    slices.emplace_back(model, machine, vectors.x(), point, view.axes);
  return {std::move(slices), axisOf(model, view.axes[0], view.x[0], view.x[1], view.width),
          axisOf(model, view.axes[1], view.y[1], view.y[0], view.height)};
}

/// Paints a view a strip at a time.
class Shader {
 public:
  Shader(const Model& model, const View& view)
      : model_(model), view_(view), plane_(planeOf(model, view)), painter_(plane_.x, plane_.y) {
    if (plane_.slices.empty()) general_.emplace(model, gridOf(model, view));
  }

  Eigen::ArrayXf values() {
    const Index machines = std::ssize(model_.machines);
    const Index pixels = view_.width * view_.height;
    const Index planes = planesOf(model_, view_.output);
    Eigen::ArrayXf values(pixels * planes);
    const Index paintedRows = std::max<Index>(1, kStripValues / view_.width / machines);
    Index spacing = paintedRows < kLeastSpacedRows ? 1 : widestSpacing();
    for (Index top = 0; top < view_.height;) {
      if (spacing == 1 && view_.output == FieldOutput::Decision) {
        for (Index m = 0; m < machines; ++m)
          paint(m, top, {&values[m * pixels + top * view_.width], view_.width, view_.height - top});
        break;
      }
      const Index height = std::min(paintedRows * spacing, view_.height - top);
      const Strip strip = stripAt(top, height, spacing);
      if (const double roughness = strip.roughness(); roughness > 1) {
        spacing = closerSpacing(spacing, roughness);
        continue;
      }
      for (Index y = 0; y < height; ++y, ++top)
        write(strip.row(y), {&values[top * view_.width], view_.width, planes, Eigen::OuterStride<>(pixels)});
    }
    return values;
  }

 private:
  [[nodiscard]] Index widestSpacing() const {
    // A Painter is as quick as a cubic for a polynomial, so there only votes gain.
    if (general_ || (plane_.slices[0].degree() > 0 && view_.output != FieldOutput::Vote)) return 1;
    Index spacing = view_.height;
    for (const Slice& slice : plane_.slices)
      spacing = std::min(spacing, Strip::spacingFor(slice, plane_.x, plane_.y, view_.width, view_.height));
    return spacing;
  }

  /// Halving the spacing divides a cubic's error by 16. A second failure would cost decisions more than
  /// they could gain.
  [[nodiscard]] Index closerSpacing(Index spacing, double roughness) const {
    if (view_.output == FieldOutput::Decision) return 1;
    return std::max<Index>(1, spacing / (roughness < 12 ? 2 : roughness < 200 ? 4 : 8));
  }

  void paint(Index m, Index top, const Painter::Pixels& pixels) {
    general_ ? general_->paint(model_.machines[m], top, pixels)
             : painter_.paint(plane_.slices[m], top, pixels);
  }

  Strip stripAt(Index top, Index height, Index spacing) {
    Strip strip(view_.width, height, spacing, std::ssize(model_.machines));
    // Its rows begin one spacing above the strip.
    const Axis rows{plane_.y.at(static_cast<double>(top - spacing)),
                    plane_.y.step * static_cast<double>(spacing)};
    Painter spaced(plane_.x, rows, Strip::kUnit);
    for (Index m = 0; m < std::ssize(model_.machines); ++m)
      spacing == 1 ? paint(m, top, strip.painted(m)) : spaced.paint(plane_.slices[m], 0, strip.painted(m));
    return strip;
  }

  void write(const Strip::Row& f, const PlaneRows& out) const {
    if (view_.output == FieldOutput::Decision) return writeDecisions(f, out);
    (view_.output == FieldOutput::Vote ? writeVotes : writeProbabilities)(model_, f, out);
    if (general_) markUndefined(model_, f, out);
  }

  const Model& model_;
  const View& view_;
  Plane plane_;
  Painter painter_;
  std::optional<TermPainter> general_;
};

}  // namespace

Eigen::ArrayXf field(const Model& model, const View& view) {
  checkView(model, view);
  if (view.output == FieldOutput::Vote) {
    if (auto votes = pixelVotes(model, gridOf(model, view), view.width, view.height))
      return std::move(*votes);
  }
  return Shader(model, view).values();
}

}  // namespace svm
