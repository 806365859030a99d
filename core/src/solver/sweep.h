#pragma once

#include <vector>

#include "budget.h"
#include "solver/levels.h"
#include "solver/residuals.h"

namespace svm {

/// Goes round the variables in search of violators, summing the kernel wherever a residual leaves doubt.
/// It stops once it has enough for a round, and the next sweep goes on from there. The violators are then an
/// even sample, which moves further than the very worst would, since those lie close together. A sweep
/// that will have to go to every variable goes in order, which is quicker.
class Sweep {
 public:
  struct Aim {
    Levels levels;
    Accuracy accuracy;  ///< Residuals with a larger error are refreshed if they may be violating.
    double threshold;   ///< The excess that makes a violator.
    Index quota;        ///< How many violators are enough.
    Index spare;        ///< How many more variables near the margin a round takes, if it has every violator.
    bool fewExpected;   ///< Whether it will probably have to go to every variable.
  };

  explicit Sweep(Residuals& residuals) : residuals_(residuals), order_(residuals.variables().size()) {}

  /// The last round's members have fresh residuals, so they are judged first.
  void begin(const Aim& aim, const Indexes& recent);
  /// Returns whether the sweep is over.
  bool step(Budget& budget);

  /// Whether it has been to every variable.
  [[nodiscard]] bool complete() const { return left_ == 0; }
  [[nodiscard]] bool filled() const { return std::ssize(violators_) >= quota(); }
  /// Whether it has found every violator.
  [[nodiscard]] bool foundAll() const { return complete() && !filled(); }
  [[nodiscard]] bool refreshedAny() const { return refreshedAny_; }
  /// An excess that some variable surely has, or 0.
  [[nodiscard]] double worst() const { return worst_; }
  /// The largest error among the variables that may be violating.
  [[nodiscard]] double rounding() const { return rounding_; }

  /// The free variables, the violators, those closest to violating and some recent violators, in ascending
  /// order. Call it once for a round.
  [[nodiscard]] Indexes members();

 private:
  struct Candidate {
    Index variable;
    double excess;
  };

  /// A sweep in order meets its violators unevenly, so it goes on unless there are far more than expected.
  [[nodiscard]] Index quota() const { return inOrder_ ? 2 * aim_.quota : aim_.quota; }
  [[nodiscard]] bool outOfReach() const;
  [[nodiscard]] Index blockSize() const;
  [[nodiscard]] Indexes screen(Indexes& block) const;
  void refresh(Indexes& block, Budget& budget);
  void judge(const Indexes& block);
  void rememberViolators();

  Residuals& residuals_;
  Scatter order_;
  Aim aim_{};
  Index left_ = 0;
  double seen_ = 0;
  Index summed_ = 0;  ///< In float64.
  bool inOrder_ = false;
  std::vector<char> judged_;
  Indexes violators_;
  Indexes remembered_;  ///< Violators of the last few sweeps, oldest first.
  std::vector<Candidate> near_;
  double nearEnough_ = 0;  ///< Candidates with a lower excess cannot be among the nearest.
  double worst_ = 0;
  double rounding_ = 0;
  bool refreshedAny_ = false;
};

}  // namespace svm
