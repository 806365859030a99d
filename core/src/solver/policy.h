#pragma once

#include <cstdint>

#include "solver/levels.h"
#include "solver/patience.h"
#include "solver/round.h"
#include "solver/solution.h"
#include "solver/sweep.h"
#include "solver/thresholds.h"

namespace svm {

struct SolverSettings {
  double tolerance;
  double bytes;
  bool shrinking;
  bool smoOnly = false;
  bool warm = false;       ///< The start is close to the answer.
  bool smooth = false;     ///< Smoothing or coarsening may look for a closer one.
  double share = 1;        ///< The part of the tolerance to aim at.
  bool coarsened = false;  ///< Its answer is only a start for a larger problem.
};

/// Every decision of the Solver: how closely to sum and solve, on how many variables, and when to stop.
/// Its numbers are in thresholds.h.
class Policy {
 public:
  /// A cold solve goes down this list, and a warm one starts at its end. A final sweep that finds large
  /// violations sends it back to the top.
  enum class Phase : std::uint8_t {
    Coarse,   ///< Many violators are outside each round, so rounds and sums go only part of the way.
    Float32,  ///< Rounds go all the way, on sums in float32. Only where the kernel is summed so.
    Final,    ///< Every error bound is well within the goal.
  };

  /// It keeps references to the first four. `float32` is whether residuals come from a running float32 sum.
  Policy(const Points& points, const Problem& problem, Residuals& residuals, const SolverSettings& settings,
         bool float32);

  [[nodiscard]] Index rounds() const { return rounds_; }
  [[nodiscard]] Accuracy accuracy() const;
  /// For the support vectors of a solve that has converged, from which the objective is summed.
  [[nodiscard]] Accuracy objectiveAccuracy() const;

  /// `last` is the sweep before this one.
  Sweep::Aim planSweep(const Levels& levels, const Sweep& last);
  /// Enters the final phase if a sweep has shown all that coarse or float32 sums can. Returns whether it did.
  bool sharpens(const Sweep& sweep);
  /// Unfinished asks for another round.
  Outcome judge(const Sweep& sweep, const Levels& levels);
  /// Whether the next round should take every variable.
  [[nodiscard]] bool takesAll() const;
  Round::Settings planRound(const Sweep& sweep);
  void noteRound(const Round& round, const Sweep& sweep, bool gained);

  [[nodiscard]] double goalAt(const Levels& levels) const;

 private:
  [[nodiscard]] double mass() const;
  /// The violation that counts in this phase.
  [[nodiscard]] double threshold() const { return phase_ == Phase::Final ? goal_ : std::max(goal_, gap_); }
  [[nodiscard]] double finalGap(const Sweep& sweep) const;
  double missedRho(double rho, double worst);

  const Points& points_;
  const Problem& problem_;
  Residuals& residuals_;
  const SolverSettings& settings_;
  bool float32_;

  Phase phase_;
  Phase sweptIn_ = Phase::Final;  ///< The phase of the sweep that gave the last round its residuals.
  double goal_;                   ///< The tolerance, in the units of the residuals.
  double gap_ = kFirstGap;        ///< How closely the last round was solved.
  Index pivotBelow_;              ///< With fewer free variables than this, pivoting goes first.
  Index rounds_ = 0;
  Index sweeps_ = 0;
  double missedRho_ = 0;
  int sweepsWithoutMargin_ = 0;
  Patience patience_;
};

}  // namespace svm
