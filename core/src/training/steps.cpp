#include <utility>

#include "checks.h"
#include "svm/training.h"
#include "training/deadline.h"
#include "training/fit.h"

namespace svm {
namespace {

/// The full solver's work before the first step, which is enough for a classroom problem, and per step.
constexpr double kFirstWork = 2e7;
constexpr double kWorkPerStep = 2e6;

}  // namespace

struct Steps::State {
  State(Matrix x, Array y, const Options& options)
      : deadline(options.timeLimit), data(Dataset::checked(std::move(x), std::move(y), options)) {
    require(data.classes.size() <= 2, "The number of classes", static_cast<double>(data.classes.size()),
            "at most 2 to follow one machine's steps");
    lookout.emplace(data, options, nullptr).refuseLargeNu();
    lookAhead(kFirstWork);
    plain.emplace(data, options, nullptr, Fit::Method::PlainSmo);
    runUntil([&] { return plain->inRound(); });
  }

  /// Plain SMO would never end where no model exists, so the full solver runs ahead to raise that error.
  void lookAhead(double work) {
    if (lookout && deadline.run(work, [&](Budget& budget) { return lookout->step(budget); })) lookout.reset();
    // A refusal that is only waiting for its advice ends the steps here.
    if (lookout && lookout->refused()) throw lookout->refusal();
  }

  /// Runs plain SMO by the least amounts. Returns false if it finished, or the time was up, first.
  template <class Test>
  bool runUntil(const Test& reached) {
    bool met = false;
    const bool inTime = deadline.run(kInfinity, [&](Budget& budget) {
      while (budget.left()) {
        met = reached();
        Budget least{1};
        if (met || plain->step(least)) return true;
        budget.spend(1 - least.work);
      }
      return false;
    });
    return inTime && met;
  }

  Deadline deadline;
  Dataset data;
  std::optional<Fit> lookout;
  std::optional<Fit> plain;
  Index iteration = 0;
  /// The next step is taken early, so that the last one is known to be last, and carries the certified model.
  std::optional<Pair> pair;
  bool finished = false;
};

Steps::Steps(Matrix x, Array y, const Options& options)
    : state_(std::make_unique<State>(std::move(x), std::move(y), options)) {}

Steps::~Steps() = default;

std::optional<Step> Steps::next() {
  State& state = *state_;
  if (state.finished) return std::nullopt;
  state.finished = true;  // It stays so if an error is thrown.
  state.lookAhead(kWorkPerStep);
  Step step{state.iteration++, state.pair, 0, 0, state.plain->model()};
  state.finished = !state.runUntil([&] {
    state.pair = state.plain->takePair();
    return state.pair.has_value();
  });
  if (state.plain->finished()) step.model = state.plain->model();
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
