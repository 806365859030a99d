#include "svm/training.h"

#include <algorithm>
#include <utility>

#include "checks.h"
#include "model/scaling.h"
#include "training/calibration.h"
#include "training/deadline.h"
#include "training/folds.h"

namespace svm {

/// Up to this many values, preparing the data takes only a few milliseconds.
constexpr Index kPreparedAtOnce = 1'000'000;

/// The stages in order: the model itself, then folds for its probabilities, then folds to cross-validate it.
struct Training::State {
  State(Matrix x, Array y, const Options& options, const Model* warmStart)
      : deadline(options.timeLimit),
        options(options),
        data(Dataset::checked(std::move(x), std::move(y), options)) {
    if (warmStart != nullptr) earlier = *warmStart;
    while (!prepared && data.x.size() <= kPreparedAtOnce) prepare();
  }

  /// One of the passes over all the data that come before the first machine.
  void prepare() {
    if (!frame) {
      frame = Space::frameOf(data, options);
    } else if (!space) {
      space.emplace(*frame, data, options, Space::modelsOf(options));
    } else {
      fit.emplace(data, options, std::move(*space), earlier.machines.empty() ? nullptr : &earlier)
          .refuseLargeNu();
      space.reset();
      prepared = true;
    }
  }

  /// The model with f = 0, for a training that is stopped before it has been prepared.
  [[nodiscard]] Model unprepared() const {
    Options unscaled = options;
    unscaled.scale = false;
    Model empty = frame ? *frame : Space::frameOf(data.subset({0}), unscaled);
    empty.parameters.matrix.reset();
    empty.optimal = false;
    empty.rows = data.x.rows();
    empty.classes = data.classes;
    empty.classWeights = data.weights(options);
    empty.supportVectors.resize(0, data.x.cols());
    const Index classes = std::ssize(data.classes);
    empty.machines.assign(std::max<Index>(1, classes * (classes - 1) / 2), Machine{.kktViolation = 1});
    return empty;
  }

  bool step(Budget& budget) {
    if (!prepared) {
      prepare();
      budget.spend(3 * static_cast<double>(data.x.size()));
      return false;
    }
    if (fit) {
      if (!fit->step(budget)) return false;
      model = fit->take();
      if (options.probability) calibration.emplace(data, options, fit->space(), model);
      if (options.cross > 0)
        validation.emplace(data, options, static_cast<Index>(options.cross), fit->space());
      fit.reset();
    }
    // Each fold has a unique optimum of its own, so starting from the whole model leaks nothing.
    if (calibration) {
      if (!calibration->step(budget)) return false;
      calibration.reset();
    }
    if (validation) {
      if (!validation->run(options, &model, budget)) return false;
      const Array& errors = validation->errors();
      // The folds' shares of the rows do not add up to exactly 1.
      const double error =
          std::clamp((errors * validation->shares()).sum(), errors.minCoeff(), errors.maxCoeff());
      model.crossValidation = {error, {errors.begin(), errors.end()}};
      validation.reset();
    }
    return true;
  }

  Deadline deadline;
  Options options;
  Dataset data;
  Model earlier;
  Model model;
  std::optional<Model> frame;
  std::optional<Space> space;
  bool prepared = false;
  std::optional<Fit> fit;
  std::optional<Calibration> calibration;
  std::optional<Folds> validation;
};

Training::Training(Matrix x, Array y, const Options& options, const Model* warmStart)
    : state_(std::make_unique<State>(std::move(x), std::move(y), options, warmStart)) {}

Training::~Training() = default;

bool Training::step(double work) {
  return state_->deadline.run(work, [&](Budget& budget) { return state_->step(budget); }) ||
         state_->deadline.passed();
}

double Training::progress() const {
  const State& state = *state_;
  const double calibrating = state.options.probability ? kProbabilityFolds : 0;
  const double total = 1 + calibrating + state.options.cross;
  if (!state.prepared) return 0;
  if (state.fit) return state.fit->progress() / total;
  if (state.calibration) return (1 + calibrating * state.calibration->progress()) / total;
  return state.validation ? 1 - state.options.cross * (1 - state.validation->progress()) / total : 1;
}

Model Training::take() {
  if (!state_->prepared) return state_->unprepared();
  if (state_->fit) return state_->fit->take();
  state_->model.optimal = !state_->calibration && !state_->validation;
  return std::move(state_->model);
}

Model train(Matrix x, Array y, const Options& options, const Model* warmStart) {
  Training training(std::move(x), std::move(y), options, warmStart);
  training.step(kInfinity);
  return training.take();
}

Scaling scalingFor(const Matrix& x, const Array& y, const Options& options) {
  checkTraining(x, y, options);
  if (options.kernel == KernelType::Precomputed) return {Array::Zero(1), Array::Ones(1)};
  return frameOf(x, y, options).scaling;
}

}  // namespace svm
