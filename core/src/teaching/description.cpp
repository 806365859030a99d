#include <algorithm>
#include <cmath>

#include "kernel/kernels.h"
#include "model/voting.h"
#include "svm/teaching.h"
#include "teaching/machine.h"

namespace svm {
namespace {

std::optional<double> featuresOf(const Model& model, const KernelFunction& kernel) {
  if (kernel.strictlyDefinite) return kInfinity;
  const bool listed =
      kernel.series ? std::ranges::min(kernel.series->coefficients) >= 0 : kernel.taylor.has_value();
  if (!listed) return std::nullopt;
  Parameters own = model.parameters;
  own.transform.clear();
  return effort(own, model.origin.size()).features;
}

}  // namespace

Description describe(const Model& model, const Array& y) {
  const Kernel kernel = makeKernel(model.parameters);
  Description result{.features = featuresOf(model, *kernel),
                     .supportKinds = std::vector<std::uint8_t>(model.support.size())};
  if (kernel->definite || kernel->indefinite) result.definite = kernel->definite;
  for (const Machine& machine : model.machines) {
    for (std::size_t k = 0; k < machine.vectors.size(); ++k)
      result.supportKinds[machine.vectors[k]] |= machine.bounded[k] != 0 ? kBoundedVector : kFreeVector;
  }
  if (model.parameters.type != Type::NuClassification || y.size() != model.rows) return result;

  // Before it is divided by ρ, a pair of N rows has Σα = νN.
  std::vector<double> sizes;
  sizes.reserve(model.classes.size());
  for (const double label : model.classes) sizes.push_back(static_cast<double>((y == label).count()));
  forEachPair(std::ssize(model.classes), [&](Index machine, Index earlier, Index later) {
    const double total = totalAlpha(model.machines[machine]);
    result.rho.push_back(model.parameters.nu * (sizes[earlier] + sizes[later]) / total);
  });
  return result;
}

}  // namespace svm
