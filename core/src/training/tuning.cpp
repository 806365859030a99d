#include "svm/tuning.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks.h"
#include "training/deadline.h"
#include "training/folds.h"

namespace svm {

struct Tuning::State {
  bool step(Budget& budget) {
    while (results.size() < cells.size() && budget.left()) {
      try {
        if (!folds) begin(cells[results.size()]);
        if (!folds->step(budget)) break;
        const double variance =
            (errors - errors.mean()).square().sum() / static_cast<double>(errors.size() - 1);
        results.push_back({errors.mean(), std::sqrt(variance), std::nullopt, pooled, supportVectors});
      } catch (const Error& error) {
        results.push_back({std::nan(""), std::nan(""), error});
      }
      folds.reset();
    }
    return results.size() == cells.size();
  }

  void begin(const Parameters& cell) {
    data.checkNu(cell);
    pooled = supportVectors = 0;
    latest.resize(std::min(errors.size(), kMostKept));
    static_cast<Parameters&>(options) = cell;
    folds.emplace(
        data, options, errors.size(),
        [this](Index fold) { return fold < kMostKept && latest[fold] ? &*latest[fold] : nullptr; },
        [this](Index fold, Model model, const Dataset& heldOut) {
          errors[fold] = predictionError(model, heldOut.x, heldOut.y);
          pooled += errors[fold] * static_cast<double>(heldOut.x.rows()) / static_cast<double>(data.x.rows());
          supportVectors += static_cast<double>(model.support.size()) / static_cast<double>(errors.size());
          if (fold < kMostKept) latest[fold] = std::move(model);
        });
  }

  /// Leaving one out has as many folds as rows, and keeping a model for each would take memory as their
  /// square.
  static constexpr Index kMostKept = 20;

  Deadline deadline;
  Dataset data;
  Options options;
  std::vector<Parameters> cells;
  std::vector<TuneResult> results;
  Array errors;  ///< Of the current cell, one a fold.
  std::optional<Folds> folds;
  std::vector<std::optional<Model>> latest;  ///< One a fold.
  double pooled = 0;
  double supportVectors = 0;
};

Tuning::Tuning(Matrix x, Array y, const Options& options, std::vector<Parameters> cells)
    : state_(new State{Deadline(options.timeLimit),
                       Dataset::checked(std::move(x), std::move(y), options),
                       options,
                       std::move(cells),
                       {},
                       {},
                       {},
                       {}}) {
  for (Parameters& cell : state_->cells) {
    cell.type = options.type;
    checkParameters(cell);
  }
  state_->errors.resize(foldCount(options, state_->data.x.rows()));
}

Tuning::~Tuning() = default;

bool Tuning::step(double work) {
  State& state = *state_;
  if (state.deadline.run(work, [&](Budget& budget) { return state.step(budget); })) return true;
  if (!state.deadline.passed()) return false;
  const Error late(ErrorCode::InvalidInput, "timeLimit passed before this cell was finished.");
  state.results.resize(state.cells.size(), {std::nan(""), std::nan(""), late});
  return true;
}

double Tuning::progress() const {
  const State& state = *state_;
  if (state.results.size() == state.cells.size()) return 1;
  return (static_cast<double>(state.results.size()) + (state.folds ? state.folds->progress() : 0)) /
         static_cast<double>(state.cells.size());
}

const std::vector<TuneResult>& Tuning::results() const { return state_->results; }

std::vector<TuneResult> tune(Matrix x, Array y, const Options& options, std::vector<Parameters> cells) {
  Tuning tuning(std::move(x), std::move(y), options, std::move(cells));
  tuning.step(kInfinity);
  return tuning.results();
}

}  // namespace svm
