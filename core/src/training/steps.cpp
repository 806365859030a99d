#include <utility>

#include "checks.h"
#include "svm/training.h"
#include "training/fit.h"

namespace svm {

struct Steps::State {
  Dataset data;
  std::optional<Fit> fit;
  Index iteration = 0;
  /// The next step is taken early, so that the last one is known to be last, and carries the certified model.
  std::optional<std::array<Index, 2>> pair;
  bool finished = false;
};

Steps::Steps(Matrix x, Array y, const Options& options) : state_(std::make_unique<State>()) {
  state_->data = Dataset::checked(std::move(x), std::move(y), options);
  const Dataset& data = state_->data;
  data.checkNu(options);
  require(data.classes.size() <= 2, "The number of classes", static_cast<double>(data.classes.size()),
          "at most 2 to follow one machine's steps");
  // SMO alone would never end where no model exists, so let the full solver raise those errors first.
  Budget unlimited{kInfinity};
  Fit(data, options, nullptr).step(unlimited);
  state_->fit.emplace(data, options, nullptr, Fit::Method::PlainSmo);
}

Steps::~Steps() = default;

std::optional<Step> Steps::next() {
  State& state = *state_;
  if (state.finished || !state.fit) return std::nullopt;
  Step step{state.iteration++, state.pair, 0, 0, state.fit->model()};
  state.pair = state.fit->nextPair();
  state.finished = !state.pair;
  if (state.finished) step.model = state.fit->model();
  step.objective = step.model.machines[0].objective;
  if (step.model.parameters.type == Type::NuClassification) {
    // The model's coefficients are divided by ρ, which moves. The problem's own have Σα = νN.
    const std::vector<double>& coefficients = step.model.machines[0].coefficients;
    const double sum = ConstValues(coefficients.data(), std::ssize(coefficients)).abs().sum();
    step.objective *= std::pow(step.model.parameters.nu * static_cast<double>(step.model.rows) / sum, 2);
  }
  step.violation = step.model.machines[0].kktViolation;
  return step;
}

}  // namespace svm
