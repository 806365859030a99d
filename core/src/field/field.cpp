#include "svm/field.h"

#include <algorithm>
#include <cmath>

#include "checks.h"
#include "field/oblique.h"
#include "field/painter.h"
#include "field/pixel_votes.h"
#include "field/term_painter.h"
#include "lanes.h"
#include "model/probability.h"
#include "model/scaling.h"
#include "model/voting.h"

namespace svm {
namespace {

/// How many values of f may wait at once to be turned into votes or probabilities. With this many, a plot of
/// eight classes fits in the memory that the engine starts with.
constexpr Index kStripValues = 1'500'000;

Index planesOf(const Model& model, FieldOutput output) {
  if (output == FieldOutput::Decision) return std::ssize(model.machines);
  return output == FieldOutput::Vote ? 2 : std::ssize(model.classes);
}

bool isOblique(const View& view) { return view.directions.size() > 0; }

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

Axis axisOf(const Model& model, Index column, double from, double to, Index pixels) {
  if (column >= model.origin.size()) return {0, 0};
  const double scale = model.scaling.scale[column];
  const double step = (to - from) / scale / static_cast<double>(pixels);
  return {(from - model.scaling.center[column]) / scale - model.origin[column] + step / 2, step};
}

/// A point of the view's plane, as one row.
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

/// `f` has one row a pixel and one column a machine, and `out` one column a plane.
void writeVotes(Index classes, const Eigen::MatrixXf& f, Eigen::Ref<Eigen::MatrixXf> out) {
  constexpr Index kBlock = 1024;
  Eigen::MatrixXf worst(kBlock, classes);  // By how much each class loses its hardest pair.
  for (Index start = 0; start < f.rows(); start += kBlock) {
    const Group pixels{0, std::min(kBlock, f.rows() - start)};
    worst.setConstant(-std::numeric_limits<float>::max());
    forEachPair(classes, [&](Index machine, Index earlier, Index later) {
      forEach<float>(pixels,
                     [values = &f(start, machine), a = &worst(0, earlier), b = &worst(0, later)](auto at) {
                       at.store(a, greater(at(a), at(values)));
                       at.store(b, greater(at(b), -at(values)));
                     });
    });
    // At most one class wins all its pairs, and it wins the vote.
    float* winner = &out(start, 0);
    float* lead = &out(start, 1);
    out.middleRows(start, pixels.size).setZero();
    for (Index k = 0; k < classes; ++k) {
      forEach<float>(pixels, [=, loss = &worst(0, k), index = splat(static_cast<float>(k))](auto at) {
        at.store(winner, at(loss) < 0 ? index : at(winner));
        at.store(lead, greater(at(lead), -at(loss)));
      });
    }
    for (Index i = 0; i < pixels.size; ++i) {
      if (lead[i] > 0) continue;
      const auto own = [&](Index machine) { return f(start + i, machine); };
      const Index chosen = vote(classes, own);
      winner[i] = static_cast<float>(chosen);
      lead[i] = static_cast<float>(leadOf(classes, chosen, own));
    }
  }
}

void writeProbabilities(const Model& model, const Eigen::MatrixXf& f, Eigen::Ref<Eigen::MatrixXf> out) {
  constexpr Index kBlock = 256;
  for (Index start = 0; start < f.rows(); start += kBlock) {
    const Index count = std::min(kBlock, f.rows() - start);
    out.middleRows(start, count) = couple(model, f.middleRows(start, count).cast<double>()).cast<float>();
  }
}

}  // namespace

Eigen::ArrayXf field(const Model& model, const View& view) {
  checkView(model, view);
  if (view.output == FieldOutput::Vote) {
    if (auto votes = pixelVotes(model, gridOf(model, view), view.width, view.height))
      return std::move(*votes);
  }
  const Plane plane = planeOf(model, view);
  const std::vector<Slice>& slices = plane.slices;
  const Index machines = std::ssize(model.machines);
  Painter painter(plane.x, plane.y);
  Eigen::ArrayXf values(view.width * view.height * planesOf(model, view.output));
  Eigen::Map<Eigen::MatrixXf> planes(values.data(), view.width * view.height, planesOf(model, view.output));
  std::optional<TermPainter> general;
  if (slices.empty()) general.emplace(model, gridOf(model, view));
  const auto paint = [&](Index top, Eigen::Ref<Eigen::MatrixXf> f) {
    for (Index m = 0; m < machines; ++m) {
      const Painter::Pixels pixels(f.col(m).data(), view.width, f.rows() / view.width);
      general ? general->paint(model.machines[m], top, pixels) : painter.paint(slices[m], top, pixels);
    }
  };
  if (view.output == FieldOutput::Decision) {
    paint(0, planes);
    return values;
  }

  const Index strip = std::max<Index>(1, kStripValues / view.width / machines);
  Eigen::MatrixXf f;
  for (Index top = 0; top < view.height; top += strip) {
    const Index rows = std::min(strip, view.height - top);
    f.resize(view.width * rows, machines);
    paint(top, f);
    if (view.output == FieldOutput::Vote) {
      writeVotes(std::ssize(model.classes), f, planes.middleRows(top * view.width, f.rows()));
    } else {
      writeProbabilities(model, f, planes.middleRows(top * view.width, f.rows()));
    }
    if (!general || finite(f)) continue;
    for (Index i = 0; i < f.rows(); ++i) {
      if (f.row(i).hasNaN())
        planes.row(top * view.width + i).setConstant(std::numeric_limits<float>::quiet_NaN());
    }
  }
  return values;
}

}  // namespace svm
