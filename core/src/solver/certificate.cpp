#include "solver/certificate.h"

#include <algorithm>
#include <cmath>

namespace svm {
namespace {

/// Only what is sure of each residual counts, so that unknown ones do not place the level.
Certificate::Side levelFromBounds(const Variables& variables, const Array& errors, Group group) {
  Index riser = 0;
  Index faller = 0;
  const double top = part(variables.residual - errors + variables.rise, group).maxCoeff(&riser);
  const double bottom = part(variables.residual + errors + variables.fall, group).minCoeff(&faller);
  Certificate::Side side;
  if (std::isfinite(top)) side.extremes[0] = group.start + riser;
  if (std::isfinite(bottom)) side.extremes[1] = group.start + faller;
  if (std::isfinite(top) && std::isfinite(bottom)) {
    side.level = (variables.residual[side.extremes[0]] + variables.residual[side.extremes[1]]) / 2;
    side.leeway = std::max(0.0, (bottom - top) / 2);
  } else if (std::isfinite(top) || std::isfinite(bottom)) {
    side.level = variables.residual[std::max(side.extremes[0], side.extremes[1])];
  }
  return side;
}

}  // namespace

void Certificate::update(const Variables& variables, const Array& errors, const Indexes& free) {
  std::array<double, 2> sums{};
  std::array<double, 2> counts{};
  for (const Index v : free) {
    sums[variables.groupOf(v)] += variables.residual[v];
    ++counts[variables.groupOf(v)];
  }

  excess.resize(variables.size());
  violation = sureViolation = gap = 0;
  for (int g = 0; g < variables.groups(); ++g) {
    const Group group = variables.group(g);
    groups[g] = counts[g] > 0 ? Side{sums[g] / counts[g]} : levelFromBounds(variables, errors, group);
    const double level = groups[g].level;
    const auto residual = part(variables.residual, group);
    const auto rise = part(variables.rise, group);
    const auto fall = part(variables.fall, group);
    const auto error = part(errors, group);
    excess.segment(group.start, group.size) = (residual - level + rise).max(level - residual - fall);
    const double above = std::max(0.0, (residual + error + rise).maxCoeff() - level);
    const double below = std::max(0.0, level - (residual - error + fall).minCoeff());
    violation = std::max({violation, above, below});
    gap = std::max(gap, above + below);
  }
  sureViolation = std::max(0.0, (excess - errors).maxCoeff());
}

}  // namespace svm
