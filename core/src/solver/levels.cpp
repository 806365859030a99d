#include "solver/levels.h"

#include <algorithm>
#include <cmath>

#include "lanes.h"

namespace svm {
namespace {

/// The greatest residual that can rise and, negated, the least that can fall. Each is moved outwards by
/// `sign` times its error.
std::array<Largest, 2> extremes(const Variables& variables, const Array& errors, Group group, double sign) {
  const double* residual = variables.residual.data();
  const double* rise = variables.rise.data();
  const double* fall = variables.fall.data();
  const double* error = errors.data();
  return {largest(group, [=](auto at) { return sign * at(error) + (at(residual) + at(rise)); }),
          largest(group, [=](auto at) { return sign * at(error) - (at(residual) + at(fall)); })};
}

/// Only what is sure of each residual counts, so that unknown ones do not place the level.
Level levelFromBounds(const Variables& variables, const Array& errors, Group group) {
  const auto [top, bottom] = extremes(variables, errors, group, -1);
  const Array& residual = variables.residual;
  Level level{.ends = {top.index, bottom.index}};
  if (top.index >= 0 && bottom.index >= 0) {
    level.value = (residual[top.index] + residual[bottom.index]) / 2;
    level.leeway = std::max(0.0, -(top.value + bottom.value) / 2);
  } else if (top.index >= 0 || bottom.index >= 0) {
    level.value = residual[std::max(top.index, bottom.index)];
  }
  return level;
}

}  // namespace

Levels Levels::of(const Variables& variables, const Array& errors, const Indexes& free) {
  std::array<double, 2> sums{};
  std::array<double, 2> counts{};
  for (const Index v : free) {
    sums[variables.groupOf(v)] += variables.residual[v];
    ++counts[variables.groupOf(v)];
  }
  Levels levels;
  for (int g = 0; g < variables.groups(); ++g) {
    levels[g] =
        counts[g] > 0 ? Level{sums[g] / counts[g]} : levelFromBounds(variables, errors, variables.group(g));
  }
  if (variables.groups() == 1) levels[1] = levels[0];
  return levels;
}

Violation Violation::of(const Residuals& residuals, const Levels& levels) {
  if (!finite(residuals.variables().residual)) return {kInfinity, kInfinity};
  Violation violation;
  for (int g = 0; g < residuals.variables().groups(); ++g) {
    const auto [top, bottom] =
        extremes(residuals.variables(), residuals.errors(), residuals.variables().group(g), 1);
    const double above = std::max(0.0, top.value - levels[g].value);
    const double below = std::max(0.0, bottom.value + levels[g].value);
    violation.largest = std::max({violation.largest, above, below});
    violation.gap = std::max(violation.gap, above + below);
  }
  if (violation.gap > Residuals::kUnknown / 2) return {kInfinity, kInfinity};
  return violation;
}

}  // namespace svm
