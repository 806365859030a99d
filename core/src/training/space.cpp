#include "training/space.h"

#include <algorithm>
#include <utility>

#include "model/scaling.h"

namespace svm {
namespace {

/// The part of the cache that stored kernel values may take. A solver that reads them needs little of its
/// own.
constexpr double kStoredShare = 0.75;
/// Solvers on narrow points copy the coordinates this many times. On wide points they do not, and kernel
/// values take that room.
constexpr double kCopies = 2;

}  // namespace

Model Space::frameOf(const Dataset& data, const Options& options) {
  Model frame;
  frame.parameters = static_cast<const Parameters&>(options);
  frame.parameters.gamma = options.gamma.value_or(1 / static_cast<double>(data.x.cols()));
  frame.scaling = fitScaling(data.x, data.y, options);
  frame.origin = chooseOrigin(data.x, frame.scaling, frame.parameters);
  frame.mean = (data.x * (1 / static_cast<double>(data.x.rows()))).colwise().sum();
  return frame;
}

Space::Space(Model frame, const Dataset& data, const Options& options)
    : frame_(std::move(frame)),
      points_(kernelPoints(frame_, data.x)),
      // Under a megabyte even a small factor would not fit, and over a gigabyte wasm's address space runs
      // out.
      cacheBytes_(std::clamp(options.cacheSize, 1.0, 1024.0) * 1024 * 1024),
      dataBytes_(sizeof(double) * static_cast<double>(data.x.size())),
      gramBytes_(sizeof(double) * static_cast<double>(data.x.rows()) * static_cast<double>(data.x.rows())) {
  points_.share(data.members, kStoredShare * cacheBytes_ + kCopies * dataBytes_);
}

Space::Space(const Space& whole, Points points)
    : frame_(whole.frame_),
      points_(std::move(points)),
      cacheBytes_(whole.cacheBytes_),
      dataBytes_(whole.dataBytes_),
      gramBytes_(whole.gramBytes_) {}

Space Space::subset(const Indexes& rows) const { return {*this, points_.subset(rows)}; }

double Space::bytesFor(const Points& machine) const {
  if (machine.stored()) return cacheBytes_ - std::min(kStoredShare * cacheBytes_, gramBytes_);
  return cacheBytes_ + (machine.table() ? kCopies * dataBytes_ : 0);
}

}  // namespace svm
