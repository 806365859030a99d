#pragma once

#include <array>
#include <optional>
#include <vector>

#include "budget.h"
#include "solver/solver.h"
#include "svm/model.h"
#include "training/dataset.h"
#include "training/formulation.h"
#include "training/space.h"
#include "training/warm_start.h"

namespace svm {

/// Trains one model's machines, one after another. The data and any earlier model must outlive it.
class Fit {
 public:
  enum class Method : std::uint8_t { Fastest, PlainSmo };

  /// `space` holds the same rows as `data`.
  Fit(const Dataset& data, const Options& options, Space space, const Model* earlier,
      Method method = Method::Fastest);
  Fit(const Dataset& data, const Options& options, const Model* earlier, Method method = Method::Fastest)
      : Fit(data, options, Space(data, options), earlier, method) {}

  /// Returns whether it has finished.
  bool step(Budget& budget);
  [[nodiscard]] double progress() const;
  /// The model so far. Machines that are not finished make it a stopped one.
  [[nodiscard]] Model model() const { return modelOf(answers_); }
  /// The same without copying the machines. Nothing else may be called after it.
  Model take() { return modelOf(std::move(answers_)); }
  [[nodiscard]] const Space& space() const { return space_; }

  /// Runs to the next SMO step, and returns the two rows that it moved. Returns nothing once finished.
  std::optional<std::array<Index, 2>> nextPair();

 private:
  [[nodiscard]] Task taskOf(Index machine) const;
  [[nodiscard]] Model modelOf(std::vector<Answer> answers) const;
  [[nodiscard]] Answer answerOf(const Task& task, const Solution& solution) const;
  void begin(bool headStart);
  void finish();
  [[nodiscard]] bool finished() const { return answers_.size() == pairs_.size(); }

  const Dataset& data_;
  Space space_;
  Model shell_;  ///< Everything but the machines.

  Solver::Settings settings_;
  std::optional<WarmStart> warmStart_;
  std::vector<std::array<Index, 2>> pairs_;

  Task task_;
  bool otherTube_ = false;  ///< Whether a ν-regression is on its second try.
  std::optional<Solver> solver_;
  std::vector<Answer> answers_;
};

}  // namespace svm
