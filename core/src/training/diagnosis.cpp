#include "training/diagnosis.h"

#include <algorithm>
#include <cmath>

#include "checks.h"
#include "row_finder.h"
#include "solver/thresholds.h"

namespace svm {
namespace {

using Action = Remedy::Action;

Error notSeparable(Indexes rows, const std::string& reason) {
  std::ranges::sort(rows);
  return Error(ErrorCode::NotSeparable, "No hard margin exists: " + reason, rows).about("cost", kInfinity);
}

/// Whether values are already about the size that scaling would give them.
bool nearUnitSize(const ConstValues& values) {
  constexpr double kFactor = 4;
  const double meanSquare = values.square().mean();
  return meanSquare < kFactor && (meanSquare > 1 / kFactor || meanSquare == 0);
}

}  // namespace

void checkCoincidence(const Points& points, const Dataset& data) {
  std::vector<std::uint64_t> hashes =
      fingerprints(points.size(), points.dimension(), [&](Index row) { return points.line(row); });
  for (Index row = 0; row < points.size(); ++row) {
    if (!data.counts(row)) hashes[row] = row;  // It is then nobody's twin.
  }
  RowFinder finder(hashes);
  for (Index row = 0; row < points.size(); ++row) {
    const Index twin = finder.first(hashes[row]);
    if (data.y[twin] == data.y[row] || !points.samePlace(twin, row)) continue;
    throw notSeparable({twin, row}, "two points of different classes are in the same place.")
        .between(std::min(data.y[twin], data.y[row]), std::max(data.y[twin], data.y[row]))
        .advising({{Action::Lower, "cost"}});
  }
}

Error hullsMeet(const Task& task, const Array& witness) {
  return notSeparable(gather(task.rows, nonZero(witness)), "this kernel cannot separate the classes.")
      .advising({{Action::Lower, "cost"}, {Action::Change, "kernel"}});
}

Error diagnose(const Parameters& parameters, const Solution& solution) {
  if (solution.outcome == Outcome::Exhausted) {
    return {ErrorCode::IllConditioned,
            "The solver reached its limit on work before it met the tolerance of " +
                text(parameters.tolerance) + "."};
  }
  if (hardMargin(parameters))
    return {ErrorCode::IllConditioned, "The hard margin is too thin for float64 to compute."};
  // Two residuals are compared, so ρ must bear two roundings.
  const double rho = (solution.levels[0] - solution.levels[1]) / 2;
  const bool lost = rho * std::max(parameters.tolerance, kMarginTolerance) <= 2 * solution.rounding;
  if (parameters.type == Type::NuClassification && (solution.outcome == Outcome::NoMargin || lost)) {
    return Error(ErrorCode::InfeasibleNu,
                 "nu is " + text(parameters.nu) +
                     ", which is too small to leave a margin that float64 can compute.")
        .about("nu", parameters.nu);
  }
  return {ErrorCode::IllConditioned,
          "The terms of f are so large that float64 rounding passes the tolerance of " +
              text(parameters.tolerance) + "."};
}

bool scalingMayHelp(const Dataset& data, const Options& options) {
  const auto* all = std::get_if<bool>(&options.scale);
  const auto* chosen = std::get_if<std::vector<bool>>(&options.scale);
  if (data.matrix) return false;
  if (all != nullptr ? *all : chosen == nullptr) return false;
  for (Index c = 0; c < data.x.cols(); ++c) {
    const bool scaled = chosen != nullptr && c < std::ssize(*chosen) && (*chosen)[c];
    if (!scaled && !nearUnitSize({data.x.col(c).data(), data.x.rows()})) return true;
  }
  return all != nullptr && regresses(options.type) && !nearUnitSize({data.y.data(), data.y.size()});
}

std::vector<Remedy> remediesForRounding(const Dataset& data, const Options& options) {
  const Kernel kernel = makeKernel(options);
  std::vector<Remedy> remedies;
  if (scalingMayHelp(data, options)) remedies.push_back({Action::Enable, "scale"});
  if (options.type == Type::NuClassification) {
    if (options.nu < data.largestNu()) remedies.push_back({Action::Raise, "nu"});
  } else if (options.type != Type::OneClassification) {
    remedies.push_back({Action::Lower, "cost"});
  }
  if (kernel->series && kernel->usesDegree) {
    if (options.degree > kernel->leastDegree) remedies.push_back({Action::Lower, "degree"});
    remedies.push_back({Action::Lower, "gamma"});
  }
  if (kernel->gaussian && hardMargin(options)) remedies.push_back({Action::Raise, "gamma"});
  if (options.tolerance < 1) remedies.push_back({Action::Raise, "tolerance"});
  return remedies;
}

}  // namespace svm
