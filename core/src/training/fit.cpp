#include "training/fit.h"

#include <algorithm>
#include <utility>

#include "model/voting.h"
#include "solver/thresholds.h"
#include "training/diagnosis.h"
#include "training/direct_fit.h"

namespace svm {
namespace {

Model shellOf(const Model& frame, const Dataset& data, const Options& options) {
  Model model = frame;
  model.parameters = static_cast<const Parameters&>(options);
  model.parameters.gamma = frame.parameters.gamma;
  model.rows = data.x.rows();
  model.classes = data.classes;
  model.classWeights = data.weights(options);
  model.weights = data.rowWeights;
  return model;
}

/// A machine with no support vectors, for the class that has rows.
Answer constantAnswer(const Task& task) {
  Answer answer{};
  answer.machine.centredBias = (task.earlier < std::ssize(task.rows) ? 1 : 0) - (task.earlier > 0 ? 1 : 0);
  return answer;
}

/// A classifier's f is 0 until it is trained, which is 1 short of every row's margin.
Answer unstartedAnswer() {
  Answer answer{};
  answer.machine.kktViolation = 1;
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
    if (stride == 1) {
      along[k] = (ConstValues(point, points.dimension()) * model.origin).sum();
      continue;
    }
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
      options_(options),
      method_(method),
      space_(std::move(space)),
      shell_(shellOf(space_.frame(), data, options)),
      settings_{options.tolerance, 0, options.shrinking && method != Method::PlainSmo,
                method == Method::PlainSmo} {
  if (hardMargin(options)) checkCoincidence(space_.points(), data);
  if (earlier != nullptr && WarmStart::suits(*earlier, shell_)) warmStart_.emplace(*earlier, data.x);
  forEachPair(std::ssize(data.classes), [&](Index, Index a, Index b) { pairs_.push_back({a, b}); });
  if (pairs_.empty()) pairs_.push_back({0, 0});
  answers_.reserve(pairs_.size());
  // A lone machine is started at once, so that a training that is stopped has its starting point to show.
  if (Budget none{0}; pairs_.size() == 1) startMachine(none);
}

Task Fit::taskOf(Index machine) const {
  const auto [a, b] = pairs_[machine];
  Task task;
  task.rows.reserve(data_.members[a].size() + (a == b ? 0 : data_.members[b].size()));
  const auto add = [&](const Indexes& rows) {
    task.rows.insert(task.rows.end(), rows.begin(), rows.end());
    if (data_.rowWeights.size() > 0) keepWhere(task.rows, [&](Index row) { return data_.counts(row); });
  };
  add(data_.members[a]);
  if (classifies(shell_.parameters.type)) {
    task.earlier = std::ssize(task.rows);
    add(data_.members[b]);
    task.weights = {shell_.classWeights[a], shell_.classWeights[b]};
  } else if (regresses(shell_.parameters.type)) {
    task.targets = (gather(data_.y, task.rows) - shell_.scaling.targetCenter) / shell_.scaling.targetScale;
    task.offset = task.rows.empty() ? 0 : task.targets.mean();
  }
  if (data_.rowWeights.size() > 0) task.rowWeights = gather(data_.rowWeights, task.rows);
  return task;
}

/// Starts the next machine, or answers it where that is quick. A fold can lack one of a pair's classes.
void Fit::startMachine(Budget& budget) {
  const Index machine = std::ssize(answers_);
  Task task = taskOf(machine);
  if (task.earlier == std::ssize(task.rows) || (classifies(options_.type) && task.earlier == 0))
    return answers_.push_back(constantAnswer(task));
  MachineFit::HeadStart headStart;
  if (warmStart_)
    headStart = [this, machine](const Task& own, Problem& problem) {
      warmStart_->apply(machine, own, problem);
    };
  Points points = space_.points().forMachine(task.rows);
  const bool oneOfMany = std::ssize(pairs_) >= kManyMachines;
  if (auto answer =
          oneOfMany ? fitDirectly(shell_.parameters, task, points, headStart, budget) : std::nullopt)
    return answers_.push_back(std::move(*answer));
  settings_.bytes = space_.bytesFor(points);
  machine_.emplace(shell_.parameters, std::move(task), std::move(points), settings_, std::move(headStart));
}

bool Fit::step(Budget& budget) {
  while (!finished() && !refused() && budget.left()) {
    if (!machine_) {
      startMachine(budget);
      continue;
    }
    // An infinite budget cannot show what was spent, so the machine gets a finite part of it.
    constexpr double kLargestPart = 1e12;
    const double part = std::min(budget.work, kLargestPart);
    Budget own{part};
    bool certified = false;
    std::optional<Error> failure;
    try {
      certified = machine_->step(own);
    } catch (const NotFinite& fault) {
      throw space_.locate(fault);
    } catch (const Error& error) {
      failure = error;
    }
    budget.spend(part - own.work);
    spent_ += part - own.work;
    if (failure) refuse(*failure);
    if (!certified) continue;
    answers_.push_back(machine_->take());
    machine_.reset();
  }
  if (refused()) search_->step(budget);
  return finished();
}

/// Adds the pair and the advice to the present machine's failure.
void Fit::refuse(Error error) {
  machine_.reset();
  if (classifies(options_.type)) {
    const auto [a, b] = pairs_[answers_.size()];
    error = error.between(data_.classes[a], data_.classes[b]);
  }
  if (error.code == ErrorCode::IllConditioned) throw error.advising(remediesForRounding(data_, options_));
  if (error.code != ErrorCode::InfeasibleNu || method_ == Method::Trial) throw Error(std::move(error));
  search_.emplace(data_, options_, space_, std::move(error), spent_);
}

void Fit::refuseLargeNu() {
  std::optional<Error> error = data_.nuRefusal(options_);
  if (!error) return;
  machine_.reset();
  search_.emplace(data_, options_, space_, std::move(*error), 0);
}

double Fit::progress() const {
  return (static_cast<double>(answers_.size()) + (machine_ ? machine_->progress() : 0)) /
         static_cast<double>(pairs_.size());
}

Model Fit::modelOf(std::vector<Answer> answers) const {
  if (refused()) throw refusal();
  Model model = shell_;
  model.optimal = answers.size() == pairs_.size();
  if (machine_) answers.push_back(machine_->answer());
  answers.resize(pairs_.size(), unstartedAnswer());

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
  model.threshold = answers[0].threshold;
  model.degenerate = answers[0].degenerate;
  return model;
}

}  // namespace svm
