#pragma once

#include <array>

#include "solver/thresholds.h"
#include "solver/working_set.h"

namespace svm {

/// Tells a solve that is slow from one that rounding keeps from ending. It counts symptoms, never time.
class Patience {
 public:
  /// Rounds in a row that have gained nothing.
  [[nodiscard]] int stalls() const { return stalls_; }
  [[nodiscard]] bool exhausted() const { return stalls_ > kMostStalls || doubts_ > kMostDoubts; }

  void noteRound(bool stalled) { stalls_ = stalled ? stalls_ + 1 : 0; }
  /// Doubts the gain from a violation that is within a few times its own rounding.
  void noteViolation(double worst, double rounding) {
    doubts_ += worst <= kDoubtfulViolation * rounding ? 1 : 0;
  }
  /// Doubts a β whose last digit may move f by more than the goal.
  void noteDigits(const WorkingSet& set, double goal);
  /// Whether a recent round ended in this state too. Rounding can make every step of a cycle look like a
  /// gain, so the objective alone would not reveal one.
  bool repeats(double worst, double objective);

 private:
  static constexpr std::size_t kLongestCycle = 32;

  struct State {
    double worst = -1;
    double objective = 0;
  };

  int stalls_ = 0;
  int doubts_ = 0;
  std::array<State, kLongestCycle> recent_;
  std::size_t states_ = 0;
};

}  // namespace svm
