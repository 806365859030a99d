#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "budget.h"
#include "solver/coarsening.h"
#include "solver/policy.h"
#include "solver/problem.h"
#include "solver/residuals.h"
#include "solver/round.h"
#include "solver/smoothing.h"
#include "solver/sweep.h"

namespace svm {

/// Solves the Problem: minimise ½βᵀKβ − targetᵀβ within a box, with Σβ fixed in each group.
///
/// A Sweep finds violators and a Round moves them, until the Policy says to stop. The result is only a
/// proposal, which verify/ then judges.
class Solver {
 public:
  /// The points must outlive it.
  Solver(const Points& points, Problem problem, const SolverSettings& settings);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() = default;

  /// Returns whether it has finished.
  bool step(Budget& budget);
  /// Also gives the state so far.
  [[nodiscard]] Solution solution() const;
  [[nodiscard]] const Array& beta() const { return residuals_.variables().beta; }
  [[nodiscard]] double progress() const;
  /// Whether it was given, or found, a start close to the answer.
  [[nodiscard]] bool warm() const { return settings_.warm; }

  /// For following plain SMO: whether it is between two steps, and the two points that the last one moved,
  /// which are given once.
  [[nodiscard]] bool inRound() const { return stage_ == Stage::Round; }
  std::optional<Pair> takePair();

 private:
  enum class Stage : std::uint8_t {
    Choice,     ///< Choosing how to look for a better start.
    Start,      ///< Looking for it.
    Levels,     ///< Refreshing the free variables, which place the levels.
    Sweep,      ///< Looking for violators.
    Round,      ///< Moving them.
    Objective,  ///< Converged, and refreshing the support vectors, from which the objective is summed.
    Finished,
  };

  void chooseStart(Budget& budget);
  bool findStart(Budget& budget);
  void begin();
  bool refreshLevels(Budget& budget);
  void startSweep();
  void decide();
  void startRound();
  void finishRound();
  void finish(Outcome outcome);

  const Points& points_;
  Problem problem_;
  SolverSettings settings_;
  std::unique_ptr<RoughSum> roughSum_;
  std::unique_ptr<Smoothing> smoothing_;
  std::optional<Coarsening> coarsening_;
  std::unique_ptr<Solver> coarseSolver_;
  Residuals residuals_;
  Sweep sweep_;
  std::optional<Policy> policy_;
  std::unique_ptr<Round> round_;

  Stage stage_ = Stage::Choice;
  Outcome outcome_ = Outcome::Unfinished;
  Levels levels_;
  Indexes support_;  ///< Those that the objective still waits for.
};

}  // namespace svm
