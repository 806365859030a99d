#include "field/pixel_votes.h"

#include <algorithm>

#include "model/predictor.h"
#include "model/voting.h"

namespace svm {
namespace {

/// Estimated nanoseconds to paint one machine at one pixel, where there are many machines.
constexpr double kPaintingCost = 5;
constexpr Index kManyClasses = 16;

}  // namespace

std::optional<Eigen::ArrayXf> pixelVotes(const Model& model, const PixelGrid& grid, Index width,
                                         Index height) {
  const Index classes = std::ssize(model.classes);
  // A formula may be undefined at a pixel, which a field shows as NaN and a prediction refuses.
  if (classes < kManyClasses || !model.parameters.transform.empty() || !makeKernel(model.parameters)->bounded)
    return std::nullopt;
  const Index pixels = width * height;
  const Predictor predictor(model, pixels, Predictor::Need::Shading);
  if (predictor.cost() > kPaintingCost * static_cast<double>(model.machines.size())) return std::nullopt;

  Eigen::ArrayXf planes(2 * pixels);
  Index winner = 0;  // Of the pixel before, which most often wins this one too.
  for (Index start = 0; start < pixels; start += predictor.block()) {
    Matrix x(std::min(predictor.block(), pixels - start), grid.corner.size());
    for (Index i = 0; i < x.rows(); ++i) {
      const Index row = (start + i) / width;
      const Index column = (start + i) % width;
      x.row(i) =
          grid.corner + static_cast<double>(column) * grid.across + static_cast<double>(row) * grid.down;
    }
    predictor.visit(kernelPoints(model, x), [&](Index i, Decisions& f) {
      winner = vote(classes, f, winner);
      planes[start + i] = static_cast<float>(winner);
      planes[pixels + start + i] = static_cast<float>(leadOf(classes, winner, f));
    });
  }
  return planes;
}

}  // namespace svm
