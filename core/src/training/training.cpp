#include "svm/training.h"

#include <algorithm>
#include <utility>

#include "checks.h"
#include "model/predictor.h"
#include "model/probability.h"
#include "model/scaling.h"
#include "model/voting.h"
#include "training/deadline.h"
#include "training/folds.h"

namespace svm {
namespace {

constexpr Index kProbabilityFolds = 5;

}  // namespace

/// The stages in order: the model itself, then folds for its probabilities, then folds to cross-validate it.
struct Training::State {
  State(Matrix x, Array y, const Options& options, const Model* warmStart)
      : deadline(options.timeLimit),
        options(options),
        data(Dataset::checked(std::move(x), std::move(y), options)) {
    data.checkNu(options);
    if (warmStart != nullptr) earlier = *warmStart;
    fit.emplace(data, options, warmStart != nullptr ? &earlier : nullptr);
  }

  bool step(Budget& budget) {
    if (fit) {
      if (!fit->step(budget)) return false;
      model = fit->model();
      fit.reset();
      if (options.probability) planCalibration();
      if (options.cross > 0) planValidation();
    }
    if (calibration) {
      if (!calibration->step(budget)) return false;
      calibration.reset();
      calibrate();
    }
    if (validation) {
      if (!validation->step(budget)) return false;
      validation.reset();
      // The folds' shares of the rows can add up to a little over 1.
      if (!regresses(options.type)) scores.error = std::min(scores.error, 1.0);
      model.crossValidation = std::move(scores);
    }
    return true;
  }

  /// Each fold has a unique optimum of its own, so starting from the whole model leaks nothing.
  Folds::Start wholeModel() {
    return [this](Index) { return &model; };
  }

  void planCalibration() {
    // The sigmoid is for this model's f, so its folds share the model's scaling and weights.
    Options same = options;
    same.scale = model.scaling;
    if (options.type == Type::CClassification) same.classWeights = model.classWeights;
    heldOut.resize(model.machines.size());
    if (data.x.rows() == 1) return calibrate();
    calibration.emplace(data, same, std::min(kProbabilityFolds, data.x.rows()), wholeModel(),
                        [this](Index, const Model& part, const Dataset& rows) { collect(part, rows); });
  }

  void collect(const Model& part, const Dataset& rows) {
    const Index classes = std::ssize(model.classes);
    Predictor(part, rows.x.rows(), Predictor::Need::Values)
        .forEachBlock(rows.x, [&](Index start, const Matrix& f) {
          for (Index i = 0; i < f.rows(); ++i) {
            const Index own = rows.classOf(start + i);
            if (classes == 0) heldOut[0][0].push_back(f(i, 0) - rows.y[start + i]);
            for (Index other = 0; other < classes; ++other) {
              if (other == own) continue;
              const Index machine = machineOf(classes, own, other);
              heldOut[machine][own > other ? 1 : 0].push_back(f(i, machine));
            }
          }
        });
  }

  void calibrate() {
    model.probability = true;
    if (classifies(options.type)) {
      for (std::size_t m = 0; m < heldOut.size(); ++m)
        fitSigmoid(heldOut[m][0], heldOut[m][1], model.machines[m]);
    } else if (!heldOut[0][0].empty()) {
      model.sigma = laplaceScale(ConstValues(heldOut[0][0].data(), std::ssize(heldOut[0][0])));
    }
  }

  void planValidation() {
    validation.emplace(data, options, static_cast<Index>(options.cross), wholeModel(),
                       [this](Index, const Model& part, const Dataset& rows) {
                         const double error = predictionError(part, rows.x, rows.y);
                         scores.folds.push_back(error);
                         scores.error +=
                             error * static_cast<double>(rows.x.rows()) / static_cast<double>(data.x.rows());
                       });
  }

  Deadline deadline;
  Options options;
  Dataset data;
  Model earlier;
  Model model;
  std::optional<Fit> fit;
  std::optional<Folds> calibration;
  std::optional<Folds> validation;
  /// For each machine, the held-out f of its earlier and its later class. A regression keeps residuals.
  std::vector<std::array<std::vector<double>, 2>> heldOut;
  CrossValidation scores;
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
  if (state.fit) return state.fit->progress() / total;
  if (state.calibration) return (1 + calibrating * state.calibration->progress()) / total;
  return state.validation ? 1 - state.options.cross * (1 - state.validation->progress()) / total : 1;
}

Model Training::take() {
  if (state_->fit) return state_->fit->model();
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
  return fitScaling(x, y, options);
}

}  // namespace svm
