#include "training/formulation.h"

#include <algorithm>
#include <cmath>

#include "solver/thresholds.h"

namespace svm {
namespace {

/// Sets the box of a group of variables: [0, bound] or [bound, 0].
void box(Problem& problem, Group group, double bound) {
  problem.lower.segment(group.start, group.size) = std::min(bound, 0.0);
  problem.upper.segment(group.start, group.size) = std::max(bound, 0.0);
}

/// Puts `count` variables of a group at `bound`, evenly spread. The last takes the fraction.
void fill(Problem& problem, Group group, double count, double bound) {
  if (std::abs(count - std::round(count)) < kCrumb * count) count = std::round(count);
  Scatter order(group.size);
  for (Index k = 0; k < group.size && count > 0; ++k, --count) {
    problem.start[group.start + order.next()] = std::min(count, 1.0) * bound;
  }
}

/// Before a row's own weight.
double classBound(const Parameters& parameters, const Task& task, Index point) {
  if (parameters.type == Type::CClassification)
    return parameters.cost * task.weights[point < task.earlier ? 0 : 1];
  return regresses(parameters.type) ? parameters.cost : 1;
}

double upperBound(const Parameters& parameters, const Task& task, Index point) {
  return classBound(parameters, task, point) * (task.rowWeights.size() > 0 ? task.rowWeights[point] : 1);
}

/// The part of Cνn that a ν-regression's coefficients take.
double allowanceUsed(const Parameters& parameters, const Task& task, const Solution& solution) {
  return solution.sums.coefficients.abs().sum() /
         (parameters.cost * parameters.nu * static_cast<double>(task.rows.size()));
}

}  // namespace

Problem formulate(const Parameters& parameters, const Task& task) {
  const Index n = std::ssize(task.rows);
  const Index size = regresses(parameters.type) ? 2 * n : n;
  Problem problem{Array::Zero(size), Array(size), Array(size), Array::Zero(size), size};
  const double share = parameters.nu * static_cast<double>(n);

  if (classifies(parameters.type)) {
    const Group earlier{0, task.earlier};
    const Group later{task.earlier, n - task.earlier};
    box(problem, earlier, -classBound(parameters, task, 0));
    box(problem, later, classBound(parameters, task, n - 1));
    if (parameters.type == Type::CClassification) {
      problem.target.head(earlier.size) = -1;
      problem.target.tail(later.size) = 1;
    } else {
      const double count = std::min(share / 2, static_cast<double>(std::min(earlier.size, later.size)));
      fill(problem, earlier, count, -1);
      fill(problem, later, count, 1);
      problem.split = later.start;
      problem.rho = Problem::Rho::Divisor;
    }
  } else if (regresses(parameters.type)) {
    // A point's first variable pulls f down to the tube, and its second pulls f up.
    const Group down{0, n};
    const Group up{n, n};
    box(problem, down, -parameters.cost);
    box(problem, up, parameters.cost);
    const double epsilon = parameters.type == Type::EpsRegression ? parameters.epsilon : 0;
    problem.target << (task.targets - task.offset) + epsilon, (task.targets - task.offset) - epsilon;
    if (parameters.type == Type::NuRegression && !task.tubeClosed) {
      fill(problem, down, share / 2, -parameters.cost);
      fill(problem, up, share / 2, parameters.cost);
      problem.split = n;
    }
  } else {
    box(problem, {0, n}, 1);
    fill(problem, {0, n}, share, 1);
    problem.rho = Problem::Rho::Offset;
  }
  for (Index start = 0; start < size && task.rowWeights.size() > 0; start += n) {
    problem.lower.segment(start, n) *= task.rowWeights;
    problem.upper.segment(start, n) *= task.rowWeights;
  }
  return problem;
}

bool closesTubeFirst(const Parameters& parameters, const Points& points) {
  constexpr double kHarmlessShare = 0.01;  // Of the tolerance, for the last digit of one term.
  return parameters.type == Type::NuRegression &&
         kRoundoff * parameters.cost * points.norms().square().maxCoeff() >
             kHarmlessShare * parameters.tolerance;
}

bool needsOtherTube(const Parameters& parameters, const Task& task, const Solution& solution) {
  if (parameters.type != Type::NuRegression) return false;
  // An open tube has lost too many digits if it uses this little. A failed solve shows its use only roughly.
  constexpr double kLeastUsed = 1e-4;
  constexpr double kUnclear = 0.5;
  const bool converged = solution.outcome == Outcome::Converged;
  const double used = allowanceUsed(parameters, task, solution);
  return task.tubeClosed ? used > (converged ? 1 : kUnclear) : used < (converged ? kLeastUsed : kUnclear);
}

Conditions conditionsOf(const Parameters& parameters, const Task& task) {
  const Index n = std::ssize(task.rows);
  Conditions conditions{parameters.type, parameters.nu, parameters.tolerance, task.targets, Array(n)};
  if (!regresses(parameters.type)) conditions.y.setConstant(n, classifies(parameters.type) ? 1 : 0);
  conditions.y.head(task.earlier) = -1;
  // A fold's classes may not allow the whole data's ν, and then get the largest that they do.
  const auto fewer = static_cast<double>(std::min(task.earlier, n - task.earlier));
  if (classifies(parameters.type))
    conditions.nu = std::min(parameters.nu, 2 * fewer / static_cast<double>(n));
  conditions.bounds.setConstant(classBound(parameters, task, n - 1));
  conditions.bounds.head(task.earlier) = classBound(parameters, task, 0);
  if (task.rowWeights.size() > 0) conditions.bounds *= task.rowWeights;
  return conditions;
}

Answer readAnswer(const Parameters& parameters, const Task& task, const Solution& solution) {
  // With two groups, the levels lie on either side of the bias: by ρ in classification, by ε in regression.
  const double spread = (solution.levels[1] - solution.levels[0]) / 2;
  const double unit = parameters.type == Type::NuClassification && spread < 0 ? -spread : 1;
  Answer answer{{}, parameters.type == Type::NuRegression ? std::max(spread, 0.0) : parameters.epsilon};
  Machine& machine = answer.machine;
  machine.centredBias = (solution.levels[0] + solution.levels[1]) / 2 / unit + task.offset;
  machine.objective = solution.objective / (unit * unit);
  machine.margin = unit / std::sqrt(std::max(solution.squaredNorm, 0.0));
  machine.kktViolation = solution.violation / unit;

  const Indexes points = nonZero(solution.sums.coefficients);
  Indexes& ordered = machine.vectors;
  ordered.resize(points.size());
  const auto later = std::ranges::lower_bound(points, task.earlier);
  std::merge(points.begin(), later, later, points.end(), ordered.begin(),
             [&](Index a, Index b) { return task.rows[a] < task.rows[b]; });
  machine.coefficients.resize(ordered.size());
  machine.bounded.resize(ordered.size());
  for (std::size_t k = 0; k < ordered.size(); ++k) {
    const double coefficient = solution.sums.coefficients[ordered[k]];
    machine.coefficients[k] = coefficient / unit;
    machine.bounded[k] = std::abs(coefficient) >= upperBound(parameters, task, ordered[k]) ? 1 : 0;
  }
  return answer;
}

Answer inRows(const Task& task, const Points& points, Answer answer) {
  for (Index& vector : answer.machine.vectors) vector = task.rows[vector];
  if (!points.kernel()->definite) answer.machine.margin.reset();
  return answer;
}

void setInlierRule(const Parameters& parameters, const Points& points, Answer& answer) {
  const Machine& machine = answer.machine;
  double mass = 0;
  for (std::size_t k = 0; k < machine.vectors.size(); ++k)
    mass += machine.coefficients[k] * points.norms()[machine.vectors[k]];
  const double floor = roundingFloor(points, mass);
  const double tolerance = oneClassTolerance(parameters.tolerance, machine.centredBias, floor);

  // f tells points apart only by the part of ρ that the kernel's constant term does not account for. Where
  // that is truly 0, a solve that stops at the floor can leave it some way above the floor.
  constexpr double kFloorsOfNoise = 100;
  const auto& series = points.kernel()->series;
  const double constant =
      series ? series->coefficients[0] * parameters.nu * static_cast<double>(points.size()) : 0;
  answer.degenerate = std::abs(machine.centredBias + constant) <=
                      std::max(tolerance, std::min(parameters.tolerance, kFloorsOfNoise * floor));
  // Such an f is only noise, which must not decide who is inside.
  answer.threshold = answer.degenerate ? -parameters.tolerance : -tolerance;
}

}  // namespace svm
