#include "training/diagnosis.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checks.h"
#include "sum/precise_sum.h"

namespace svm {
namespace {

Error notSeparable(const Task& task, const Indexes& points, const std::string& reason) {
  Indexes rows;
  for (const Index point : points) rows.push_back(task.rows[point]);
  std::ranges::sort(rows);
  return {ErrorCode::NotSeparable, "No hard margin exists: " + reason, rows};
}

/// Whether ‖ΣβΦ(x)‖² is 0 within rounding. Then the two classes' weighted means coincide in the kernel's
/// space.
bool hullsMeet(const Points& points, const Array& coefficients, const Indexes& witness) {
  const Terms terms = Terms::of(points, coefficients);
  double squared = 0;
  double rounding = 0;
  for (const Index i : witness) {
    const auto [values, errors] = preciseSum(terms, points, i);
    squared += coefficients[i] * values[0];
    rounding += std::abs(coefficients[i]) * errors[0];
  }
  return !witness.empty() && squared <= 8 * rounding;
}

/// Kernel values square a gap, so they lose one under 1e-8 that the coordinates themselves still show.
/// This looks for an exact dependence near `coefficients`, with the same signs.
bool hullsMeetInCoordinates(const Points& points, const Array& coefficients, const Indexes& witness) {
  const Array weights = gather(coefficients, witness);
  Matrix conditions(weights.size(), points.dimension() + 1);
  conditions << gather(points.x(), witness), Eigen::VectorXd::Ones(weights.size());
  conditions.array().colwise() *= weights;
  // Gram–Schmidt takes every condition out of the factors that multiply the weights.
  Eigen::VectorXd factors = Eigen::VectorXd::Ones(weights.size());
  for (Index c = 0; c < conditions.cols(); ++c) {
    auto condition = conditions.col(c);
    const double length = condition.norm();
    for (int pass = 0; pass < 2; ++pass) {
      for (Index before = 0; before < c; ++before) {
        condition -= conditions.col(before) * conditions.col(before).dot(condition);
      }
    }
    condition *= condition.norm() > 1e-13 * length ? 1 / condition.norm() : 0;
    factors -= condition * condition.dot(factors);
  }
  return factors.maxCoeff() > 0.1 &&
         (factors.array() * weights.abs()).minCoeff() > -1e-9 * weights.abs().maxCoeff();
}

std::string advice(const Parameters& parameters) {
  std::string advice = "Scale the data";
  if (parameters.type == Type::NuClassification) {
    advice += ", raise nu";
  } else if (parameters.type != Type::OneClassification) {
    advice += hardMargin(parameters) ? ", use a finite cost" : ", lower cost";
  }
  const Kernel kernel = makeKernel(parameters);
  if (kernel->series && kernel->usesDegree) advice += ", lower degree or gamma";
  if (kernel->gaussian && hardMargin(parameters)) advice += ", raise gamma";
  return advice + ", or raise tolerance.";
}

}  // namespace

void checkCoincidence(const Points& points, const Task& task) {
  Indexes order(points.size());
  std::iota(order.begin(), order.end(), 0);
  points.sortByPlace(order);
  const auto clash = std::ranges::adjacent_find(order, [&](Index a, Index b) {
    return a < task.earlier && b >= task.earlier && points.samePlace(a, b);
  });
  if (clash == order.end()) return;
  throw notSeparable(
      task, {clash[0], clash[1]},
      "two points of different classes are in the same place. Use a finite cost, or remove one.");
}

Error diagnose(const Parameters& parameters, const Task& task, const Points& points,
               const Solution& solution) {
  if (hardMargin(parameters)) {
    const Indexes witness = nonZero(solution.coefficients);
    const bool linear = points.kernel()->linear();
    // Distinct points are always separable under a Gaussian, however thin the margin.
    if (!points.kernel()->strictlyDefinite && hullsMeet(points, solution.coefficients, witness) &&
        (!linear || hullsMeetInCoordinates(points, solution.coefficients, witness))) {
      return notSeparable(
          task, witness,
          "this kernel cannot separate the classes. Use a finite cost, or a more flexible kernel.");
    }
    return {ErrorCode::IllConditioned,
            "The hard margin is too thin for float64 to compute. " + advice(parameters)};
  }
  const double rho = (solution.levels[0] - solution.levels[1]) / 2;
  if (parameters.type == Type::NuClassification && rho <= 16 * solution.rounding) {
    return {ErrorCode::InfeasibleNu, "nu is " + text(parameters.nu) +
                                         ", which is too small to leave a margin between these classes. "
                                         "Raise nu, or use a more flexible kernel."};
  }
  return {ErrorCode::IllConditioned,
          "The terms of f are so large that float64 rounding passes the tolerance of " +
              text(parameters.tolerance) + ". " + advice(parameters)};
}

}  // namespace svm
