#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "budget.h"
#include "solver/certificate.h"
#include "solver/patience.h"
#include "solver/problem.h"
#include "solver/residuals.h"
#include "solver/round.h"
#include "solver/smoothing.h"
#include "solver/sweep.h"

namespace svm {

struct Solution {
  enum class Outcome : std::uint8_t {
    Stopped,     ///< Not finished yet.
    Optimal,     ///< Certified.
    Unbounded,   ///< `coefficients` is a direction in which the objective falls for ever.
    Unresolved,  ///< Rounding hides whatever violation is left, and is itself past the tolerance.
  };

  Outcome outcome;
  Array coefficients;  ///< One a point.
  std::array<double, 2> levels;
  double violation;    ///< With its error bound.
  double rounding;     ///< The error bound alone, at the variables that matter.
  double squaredNorm;  ///< βᵀKβ, which is ‖w‖².
  double objective;
};

/// Solves the Problem: minimise ½βᵀKβ − targetᵀβ within a box, with Σβ fixed in each group.
/// Until the Certificate holds, a Sweep finds violators and a Round moves them.
class Solver {
 public:
  struct Settings {
    double tolerance;
    double bytes;
    bool shrinking;
    bool smoOnly = false;
    bool warm = false;    ///< The start is close to the answer.
    bool smooth = false;  ///< Smoothing may look for a closer one.
  };

  Solver(Points points, Problem problem, const Settings& settings);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() = default;

  /// Returns whether it has finished.
  bool step(Budget& budget);
  /// Also gives the state so far.
  [[nodiscard]] Solution solution() const;
  [[nodiscard]] double progress() const;
  /// Whether it was given, or found, a start close to the answer.
  [[nodiscard]] bool warm() const { return settings_.warm; }
  [[nodiscard]] const Points& points() const { return points_; }

  /// Runs up to the next round, so that `solution` describes the present β.
  void prepare();
  /// Runs to the next SMO step, and returns the two points that it moved. Returns nothing once finished.
  std::optional<std::array<Index, 2>> nextPair();

 private:
  enum class Stage : std::uint8_t {
    Start,      ///< Looking for a better start.
    Levels,     ///< Refreshing the free variables, which place the levels.
    Sweep,      ///< Looking for violators.
    Round,      ///< Moving them.
    Objective,  ///< Certified, and refreshing the support vectors, from which the objective is summed.
    Finished,
  };

  void begin();
  bool refreshAll(Indexes variables, const Accuracy& accuracy, Budget& budget);
  bool refreshSupport(Budget& budget);
  void startSweep();
  void decide(Budget& budget);
  void startRound();
  double chooseGap(bool fewOutside);
  void finishRound();
  void finish(Solution::Outcome outcome);

  [[nodiscard]] double goal() const;
  [[nodiscard]] Accuracy accuracy() const;

  Points points_;
  Problem problem_;
  Settings settings_;
  std::unique_ptr<RoughSum> roughSum_;
  std::unique_ptr<Smoothing> smoothing_;
  Residuals residuals_;
  Sweep sweep_;
  std::unique_ptr<Round> round_;

  Stage stage_ = Stage::Start;
  Solution::Outcome outcome_ = Solution::Outcome::Stopped;
  Levels levels_;
  double certified_ = 0;     ///< The violation at which the certificate held.
  double gap_ = 0;           ///< How roughly the last round was solved, or 0 if to the tolerance.
  bool roughStart_ = false;  ///< Whether the last round began from rough residuals.
  Index pivotBelow_ = 0;     ///< With fewer free variables than this, pivoting goes first.
  Index rounds_ = 0;
  Patience patience_;
};

}  // namespace svm
