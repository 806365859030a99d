#pragma once

#include <array>
#include <optional>
#include <vector>

#include "budget.h"
#include "svm/model.h"
#include "training/dataset.h"
#include "training/machine_fit.h"
#include "training/nu_search.h"
#include "training/space.h"
#include "training/warm_start.h"

namespace svm {

/// Trains one model's machines, one after another. The data and any earlier model must outlive it.
class Fit {
 public:
  enum class Method : std::uint8_t {
    Fastest,
    PlainSmo,
    Trial,  ///< The fastest, but a ν that is refused starts no search for a better one.
  };

  /// `space` holds the same rows as `data`.
  Fit(const Dataset& data, const Options& options, Space space, const Model* earlier,
      Method method = Method::Fastest);
  Fit(const Dataset& data, const Options& options, const Model* earlier, Method method = Method::Fastest)
      : Fit(data, options, Space(data, options), earlier, method) {}

  /// Refuses a ν that the class sizes do not allow. Without this, as in a fold, the largest is used instead.
  void refuseLargeNu();
  /// Returns whether it has finished.
  bool step(Budget& budget);
  [[nodiscard]] bool finished() const { return answers_.size() == pairs_.size(); }
  [[nodiscard]] double progress() const;
  /// The model so far. Machines that are not finished make it a stopped one.
  [[nodiscard]] Model model() const { return modelOf(answers_); }
  /// The same without copying the machines. Nothing else may be called after it.
  Model take() { return modelOf(std::move(answers_)); }
  [[nodiscard]] const Space& space() const { return space_; }
  /// Whether there is no model, and only the advice is still being worked out. `model` then throws the error
  /// that `refusal` gives.
  [[nodiscard]] bool refused() const { return search_.has_value(); }
  [[nodiscard]] Error refusal() const { return search_->unfinished(); }

  /// For following plain SMO, as in MachineFit.
  [[nodiscard]] bool inRound() const { return machine_ && machine_->inRound(); }
  std::optional<Pair> takePair() { return machine_ ? machine_->takePair() : std::nullopt; }

 private:
  [[nodiscard]] Task taskOf(Index machine) const;
  [[nodiscard]] Model modelOf(std::vector<Answer> answers) const;
  void startMachine(Budget& budget);
  void refuse(Error error);

  const Dataset& data_;
  Options options_;
  Method method_;
  Space space_;
  Model shell_;  ///< Everything but the machines.

  SolverSettings settings_;
  std::optional<WarmStart> warmStart_;
  std::vector<std::array<Index, 2>> pairs_;

  std::optional<MachineFit> machine_;
  std::vector<Answer> answers_;
  double spent_ = 0;
  std::optional<NuSearch> search_;
};

}  // namespace svm
