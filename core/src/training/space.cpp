#include "training/space.h"

#include <algorithm>
#include <utility>

#include "mercer/admission.h"
#include "model/scaling.h"

namespace svm {
namespace {

/// The part of the cache that stored kernel values may take. A solver that reads them needs little memory for
/// columns of its own.
constexpr double kStoredShare = 0.75;
/// Solvers on narrow points copy the coordinates this many times. On wide points they do not, and kernel
/// values take that room.
constexpr double kCopies = 2;

/// An indefinite problem has several answers, and the route decides which is reached. A column of zeros
/// changes no kernel value, so it must not change the route either.
Points pointsOf(const Model& frame, const Matrix& x) {
  Points points = kernelPoints(frame, x);
  if (!points.kernel()->indefinite) return points;
  const Indexes kept =
      indexesWhere(points.dimension(), [&](Index c) { return !points.x().col(c).isZero(0); });
  if (kept.empty() || std::ssize(kept) == points.dimension()) return points;
  Matrix narrower(points.size(), std::ssize(kept));
  for (Index k = 0; k < narrower.cols(); ++k) narrower.col(k) = points.x().col(kept[k]);
  return {points.kernel(), std::move(narrower)};
}

}  // namespace

Model Space::frameOf(const Dataset& data, const Options& options) {
  return svm::frameOf(data.x, data.y, options, data.matrix);
}

bool Space::fixesScaling(const Options& options) {
  const bool* every = std::get_if<bool>(&options.scale);
  return std::holds_alternative<Scaling>(options.scale) || (every != nullptr && !*every);
}

double Space::modelsOf(const Options& options) {
  return 1 + (options.probability ? kProbabilityFolds : 0) + (fixesScaling(options) ? options.cross : 0);
}

Space::Space(const Dataset& data, const Options& options)
    : Space(frameOf(data, options), data, options, modelsOf(options)) {}

Space::Space(Model frame, const Dataset& data, const Options& options, double models)
    : frame_(std::move(frame)),
      points_(pointsOf(frame_, data.x)),
      // Under 1 MB even a small factor would not fit, and over 1 GB wasm's address space runs out.
      cacheBytes_(std::clamp(options.cacheSize, 1.0, 1024.0) * 1024 * 1024),
      dataBytes_(sizeof(double) * static_cast<double>(data.x.size())),
      gramBytes_(sizeof(double) * static_cast<double>(data.x.rows()) * static_cast<double>(data.x.rows())) {
  if (!points_.kernel()->bounded) {
    try {
      admitKernel(points_, frame_.parameters);
    } catch (const NotFinite& fault) {
      throw locate(fault);
    }
  }
  // A one-class tolerance shrinks with ρ, which only a Gaussian keeps well away from 0.
  const bool precise = options.type == Type::OneClassification && !points_.kernel()->gaussian;
  points_.share(data.members, kStoredShare * cacheBytes_ + kCopies * dataBytes_, models, precise);
}

Space::Space(const Space& whole, Points points)
    : frame_(whole.frame_),
      points_(std::move(points)),
      cacheBytes_(whole.cacheBytes_),
      dataBytes_(whole.dataBytes_),
      gramBytes_(whole.gramBytes_) {}

Space Space::subset(const Indexes& rows) const {
  Space part(*this, points_.subset(rows));
  part.rows_ = rows_.empty() ? rows : gather(rows_, rows);
  return part;
}

double Space::bytesFor(const Points& machine) const {
  if (machine.stored()) return cacheBytes_ - std::min(kStoredShare * cacheBytes_, gramBytes_);
  if (machine.storedRoughly()) return cacheBytes_ - std::min(kStoredShare * cacheBytes_, gramBytes_ / 2);
  return cacheBytes_ + (machine.table() ? kCopies * dataBytes_ : 0);
}

}  // namespace svm
