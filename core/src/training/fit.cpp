#include "training/fit.h"

#include <algorithm>
#include <utility>

#include "model/voting.h"
#include "training/diagnosis.h"

namespace svm {
namespace {

Model shellOf(const Model& frame, const Dataset& data, const Options& options) {
  Model model = frame;
  model.parameters = static_cast<const Parameters&>(options);
  model.parameters.gamma = frame.parameters.gamma;
  model.rows = data.x.rows();
  model.classes = data.classes;
  model.classWeights = data.weights(options);
  return model;
}

/// A machine with no support vectors, for the class that has rows.
Answer constantAnswer(const Task& task) {
  Answer answer{};
  answer.machine.centredBias = (task.earlier < std::ssize(task.rows) ? 1 : 0) - (task.earlier > 0 ? 1 : 0);
  return answer;
}

/// Each centred support vector's linear kernel value with the origin. It is empty where nothing was centred.
Array alongOrigin(const Model& model, const Points& points) {
  const Kernel kernel = makeKernel(model.parameters);
  if (!kernel->hasDegree(1) || (model.origin == 0).all()) return {};
  const double factor = kernel->series->scale * kernel->series->coefficients[1];
  Array along(std::ssize(model.support));
  for (Index k = 0; k < along.size(); ++k) {
    const auto [point, stride] = points.line(model.support[k]);
    along[k] = 0;
    for (Index c = 0; c < points.dimension(); ++c) along[k] += point[c * stride] * model.origin[c];
  }
  return factor * along;
}

/// f = Σβ·K(x − origin, xⱼ − origin) + centredBias is the same function as Σβ·K(x, xⱼ) + bias.
double uncentredBias(const Machine& machine, const Array& along) {
  CompensatedSum shift;
  for (std::size_t k = 0; along.size() > 0 && k < machine.vectors.size(); ++k) {
    shift.add(machine.coefficients[k] * along[machine.vectors[k]]);
  }
  return machine.centredBias - shift.value();
}

}  // namespace

Fit::Fit(const Dataset& data, const Options& options, Space space, const Model* earlier, Method method)
    : data_(data),
      space_(std::move(space)),
      shell_(shellOf(space_.frame(), data, options)),
      settings_{options.tolerance, 0, options.shrinking && method == Method::Fastest,
                method == Method::PlainSmo} {
  if (earlier != nullptr && WarmStart::suits(*earlier, shell_)) warmStart_.emplace(*earlier, data.x);
  forEachPair(std::ssize(data.classes), [&](Index, Index a, Index b) { pairs_.push_back({a, b}); });
  if (pairs_.empty()) pairs_.push_back({0, 0});
  begin(true);
}

Task Fit::taskOf(Index machine) const {
  const auto [a, b] = pairs_[machine];
  Task task;
  task.rows = data_.members[a];
  if (classifies(shell_.parameters.type)) {
    task.earlier = std::ssize(task.rows);
    task.rows.insert(task.rows.end(), data_.members[b].begin(), data_.members[b].end());
    task.weights = {shell_.classWeights[a], shell_.classWeights[b]};
  } else if (regresses(shell_.parameters.type)) {
    task.targets = (data_.y - shell_.scaling.targetCenter) / shell_.scaling.targetScale;
    task.offset = task.targets.mean();
    task.targets -= task.offset;
  }
  return task;
}

/// Starts the next machine that has anything to solve. A fold can lack one of a pair's classes.
void Fit::begin(bool headStart) {
  solver_.reset();
  for (; !finished(); answers_.push_back(constantAnswer(task_))) {
    const Index machine = std::ssize(answers_);
    task_ = taskOf(machine);
    if (classifies(shell_.parameters.type) && (task_.earlier == 0 || task_.earlier == std::ssize(task_.rows)))
      continue;

    Points points = space_.points().forMachine(task_.rows);
    settings_.bytes = space_.bytesFor(points);
    if (hardMargin(shell_.parameters)) checkCoincidence(points, task_);
    task_.tubeClosed = closesTubeFirst(shell_.parameters, points) != otherTube_;
    Problem problem = formulate(shell_.parameters, task_);
    settings_.warm = headStart && warmStart_;
    settings_.smooth = headStart && !settings_.warm && settings_.shrinking;
    if (settings_.warm) warmStart_->apply(machine, task_, problem);
    solver_.emplace(std::move(points), std::move(problem), settings_);
    if (settings_.smoOnly) solver_->prepare();
    return;
  }
}

void Fit::finish() {
  const Solution solution = solver_->solution();
  if (solution.outcome != Solution::Outcome::Optimal && solver_->warm()) {
    begin(false);  // A head start must never be the reason for a failure.
  } else if (!otherTube_ && needsOtherTube(shell_.parameters, task_, solution)) {
    otherTube_ = true;
    begin(true);
  } else if (solves(shell_.parameters, task_, solution)) {
    answers_.push_back(answerOf(task_, solution));
    begin(true);
  } else {
    throw diagnose(shell_.parameters, task_, solver_->points(), solution);
  }
}

Answer Fit::answerOf(const Task& task, const Solution& solution) const {
  Answer answer = readAnswer(shell_.parameters, task, solution);
  if (!solver_->points().kernel()->definite) answer.machine.margin.reset();
  return answer;
}

bool Fit::step(Budget& budget) {
  while (!finished() && budget.left()) {
    if (solver_->step(budget)) finish();
  }
  return finished();
}

std::optional<std::array<Index, 2>> Fit::nextPair() {
  if (finished()) return std::nullopt;
  if (const auto pair = solver_->nextPair())
    return std::array{task_.rows[(*pair)[0]], task_.rows[(*pair)[1]]};
  finish();
  return std::nullopt;
}

double Fit::progress() const {
  return (static_cast<double>(answers_.size()) + (solver_ ? solver_->progress() : 0)) /
         static_cast<double>(pairs_.size());
}

Model Fit::modelOf(std::vector<Answer> answers) const {
  Model model = shell_;
  model.optimal = answers.size() == pairs_.size();
  if (solver_) answers.push_back(answerOf(task_, solver_->solution()));
  Answer unstarted{};
  unstarted.machine.kktViolation = kInfinity;
  answers.resize(pairs_.size(), unstarted);

  Indexes places(model.rows, 0);
  for (const Answer& answer : answers) {
    for (const Index row : answer.machine.vectors) places[row] = 1;
  }
  model.support = indexesWhere(model.rows, [&](Index row) { return places[row] != 0; });
  for (Index k = 0; k < std::ssize(model.support); ++k) places[model.support[k]] = k;
  model.supportVectors = gather(data_.x, model.support);
  const Array along = alongOrigin(model, space_.points());
  model.machines.reserve(answers.size());
  for (Answer& answer : answers) {
    for (Index& vector : answer.machine.vectors) vector = places[vector];
    answer.machine.bias = uncentredBias(answer.machine, along);
    model.machines.push_back(std::move(answer.machine));
  }
  if (regresses(model.parameters.type)) model.tube = answers[0].tube * model.scaling.targetScale;
  return model;
}

}  // namespace svm
