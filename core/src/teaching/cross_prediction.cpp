#include <algorithm>
#include <optional>
#include <utility>

#include "checks.h"
#include "numeric.h"
#include "svm/testing.h"
#include "svm/training.h"
#include "training/deadline.h"
#include "training/folds.h"

namespace svm {

struct CrossPrediction::State {
  void record(const Predictor& predictor, const Points& targets, const Indexes& rows) {
    const Matrix f = predictor.values(targets);
    const Array predicted = predictor.labels(targets);
    if (result.predicted.size() == 0) result = {Matrix(data.x.rows(), f.cols()), Array(data.x.rows())};
    for (Index i = 0; i < f.rows(); ++i) {
      result.predicted[rows[i]] = predicted[i];
      for (Index m = 0; m < f.cols(); ++m) result.decisionValues(rows[i], m) = f(i, m);
    }
  }

  Deadline deadline;
  Dataset data;
  Options options;
  /// Each fold starts from the model of all rows, as in `train`, so that both agree on borderline rows.
  std::optional<Training> training;
  std::optional<Model> whole;
  std::optional<Folds> folds;
  OutOfFold result;
};

CrossPrediction::CrossPrediction(Matrix x, Array y, const Options& options)
    : state_(new State{Deadline(options.timeLimit),
                       Dataset::checked(std::move(x), std::move(y), options),
                       options,
                       {},
                       {},
                       {},
                       {}}) {
  State& state = *state_;
  Options plain = options;
  plain.cross = 0;
  plain.probability = false;
  state.training.emplace(state.data.x, state.data.y, plain);
  state.folds.emplace(state.data, options, foldCount(options, state.data.x.rows()), std::nullopt,
                      Predictor::Need::AllValues,
                      [&state](const Predictor& predictor, const Points& targets, const Indexes& rows) {
                        state.record(predictor, targets, rows);
                      });
}

CrossPrediction::~CrossPrediction() = default;

bool CrossPrediction::step(double work) {
  State& state = *state_;
  if (!state.whole) {
    if (!state.training->step(work)) return false;
    state.whole = state.training->take();
    state.training.reset();
  }
  const auto runFolds = [&](Budget& budget) {
    return state.folds->run(state.options, &*state.whole, budget);
  };
  if (state.deadline.run(work, runFolds)) return true;
  if (state.deadline.passed()) throw state.deadline.error("every fold was predicted");
  return false;
}

double CrossPrediction::progress() const { return state_->folds->progress(); }

OutOfFold CrossPrediction::take() { return std::move(state_->result); }

}  // namespace svm
