#include "svm/tuning.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks.h"
#include "training/deadline.h"
#include "training/folds.h"

namespace svm {

namespace {

/// Each fold's last model is kept to start the next cell from, as far as they fit in this memory.
constexpr double kKeptBytes = 40e6;
constexpr Index kMostKept = 20;
/// No result of a group comes before its last fold.
constexpr Index kLargestGroup = 32;

bool sameKernel(Parameters a, const Parameters& b) {
  a.cost = b.cost;
  a.nu = b.nu;
  a.epsilon = b.epsilon;
  a.tolerance = b.tolerance;
  return a == b;
}

TuneResult failed(const Error& error) { return {std::nan(""), std::nan(""), error}; }

}  // namespace

/// Cells with one kernel make a group where they can share its values. Each fold then goes through the whole
/// group before the next begins.
struct Tuning::State {
  bool step(Budget& budget) {
    while (results.size() < cells.size()) {
      if (!folds) beginGroup();
      if (!outcomes[group[turn]] && !tryCell(budget)) return false;
      if (++turn < std::ssize(group)) continue;
      turn = 0;
      folds->next();
      if (folds->fold() == count) finishGroup();
    }
    return true;
  }

  void beginGroup() {
    group = {std::ssize(results)};
    const bool shares = Points::mayShare(*makeKernel(cells[group[0]]), data.x.cols());
    for (Index k = group[0] + 1; shares && k < std::ssize(cells) && std::ssize(group) < kLargestGroup; ++k) {
      if (!outcomes[k] && sameKernel(cells[k], cells[group[0]])) group.push_back(k);
    }
    errors.resize(count, std::ssize(group));
    folds.emplace(data, options, count).expectTurns(std::ssize(group));
  }

  /// Returns whether the cell has finished this fold, or failed.
  bool tryCell(Budget& budget) {
    const Index fold = folds->fold();
    std::optional<Model>& earlier = latest[std::min(fold, std::ssize(latest) - 1)];
    static_cast<Parameters&>(options) = cells[group[turn]];
    try {
      data.checkNu(options);
      std::optional<Model> model = folds->step(options, earlier ? &*earlier : nullptr, budget);
      if (!model) return false;
      errors(fold, turn) = folds->errors()[fold];
      earlier = std::move(model);
    } catch (const Error& error) {
      folds->abandon();
      outcomes[group[turn]] = failed(error);
    }
    return true;
  }

  void finishGroup() {
    for (Index k = 0; k < std::ssize(group); ++k) {
      if (outcomes[group[k]]) continue;
      const Array own = errors.col(k);
      const double variance = (own - own.mean()).square().sum() / static_cast<double>(count - 1);
      outcomes[group[k]] = {own.mean(), std::sqrt(variance), std::nullopt};
    }
    finished += std::ssize(group);
    folds.reset();
    while (results.size() < cells.size() && outcomes[results.size()])
      results.push_back(*outcomes[results.size()]);
  }

  Deadline deadline;
  Dataset data;
  Options options;
  std::vector<Parameters> cells;
  Index count = 0;  ///< Of the folds.
  std::vector<std::optional<TuneResult>> outcomes{cells.size()};
  std::vector<TuneResult> results;  ///< The outcomes, up to the first that is missing.
  Index finished = 0;

  Indexes group;
  Index turn = 0;  ///< The cell of the group that is being trained.
  std::optional<Folds> folds;
  Matrix errors;  ///< A row for each fold, and a column for each cell of the group.
  /// Each fold's last model. The later folds share one place.
  std::vector<std::optional<Model>> latest;
};

Tuning::Tuning(Matrix x, Array y, const Options& options, std::vector<Parameters> cells)
    : state_(new State{Deadline(options.timeLimit), Dataset::checked(std::move(x), std::move(y), options),
                       options, std::move(cells)}) {
  for (Parameters& cell : state_->cells) {
    cell.type = options.type;
    cell.transform = options.transform;
    checkParameters(cell, state_->data.x.cols());
    if (state_->data.matrix) cell.kernel = KernelType::Precomputed;
    if (!state_->data.matrix) requireCoordinates(cell);
  }
  state_->count = foldCount(options, state_->data.x.rows());
  const Dataset& data = state_->data;
  // A support vector has its coordinates, and an index, a coefficient and a flag in each of its machines.
  const double modelBytes = static_cast<double>(data.x.rows()) *
                            static_cast<double>(8 * data.x.cols() + 13 * (std::ssize(data.classes) + 1));
  state_->latest.resize(std::clamp<Index>(static_cast<Index>(kKeptBytes / modelBytes), 1, kMostKept));
}

Tuning::~Tuning() = default;

bool Tuning::step(double work) {
  State& state = *state_;
  if (state.deadline.run(work, [&](Budget& budget) { return state.step(budget); })) return true;
  if (!state.deadline.passed()) return false;
  const Error late = state.deadline.error("this cell was finished");
  while (state.results.size() < state.cells.size())
    state.results.push_back(state.outcomes[state.results.size()].value_or(failed(late)));
  return true;
}

double Tuning::progress() const {
  const State& state = *state_;
  if (state.results.size() == state.cells.size()) return 1;
  const double part = state.folds ? state.folds->progress() * static_cast<double>(state.group.size()) : 0;
  return (static_cast<double>(state.finished) + part) / static_cast<double>(state.cells.size());
}

const std::vector<TuneResult>& Tuning::results() const { return state_->results; }

std::vector<TuneResult> tune(Matrix x, Array y, const Options& options, std::vector<Parameters> cells) {
  Tuning tuning(std::move(x), std::move(y), options, std::move(cells));
  tuning.step(kInfinity);
  return tuning.results();
}

}  // namespace svm
