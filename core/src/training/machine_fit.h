#pragma once

#include <functional>
#include <optional>

#include "budget.h"
#include "solver/solver.h"
#include "training/formulation.h"
#include "training/hull_test.h"
#include "verify/certificate.h"

namespace svm {

/// Gets one machine certified: solves, has verify/ judge the result, and solves again where that may help.
class MachineFit {
 public:
  /// Moves a problem's start to an earlier answer.
  using HeadStart = std::function<void(const Task&, Problem&)>;

  /// The parameters must outlive it. `headStart` may be empty.
  MachineFit(const Parameters& parameters, Task task, Points points, const SolverSettings& settings,
             HeadStart headStart);
  MachineFit(const MachineFit&) = delete;
  MachineFit& operator=(const MachineFit&) = delete;
  ~MachineFit() = default;

  /// Returns whether the machine is certified. Where no machine can be, it throws the cause, to which the
  /// caller adds any advice on rounding.
  bool step(Budget& budget);
  [[nodiscard]] double progress() const { return solver_->progress(); }
  /// The machine so far. Its `vectors` are rows of the data.
  [[nodiscard]] Answer answer() const;
  /// The same, once it is certified. Call it last.
  Answer take();

  /// For following plain SMO, as in Solver. The pair is of rows of the data.
  [[nodiscard]] bool inRound() const { return solver_->inRound(); }
  std::optional<Pair> takePair();

 private:
  void start(bool useHeadStart);
  bool solve(Budget& budget);
  void afterSolving();
  bool afterJudging();
  void fail(const Solution& solution);

  const Parameters& parameters_;
  Task task_;
  Points points_;
  SolverSettings settings_;
  HeadStart headStart_;
  Budget trial_{0};  ///< What the solver may still spend before smoothing takes over.
  bool tried_ = false;
  bool triedOtherTube_ = false;
  int corrections_ = 0;

  std::optional<Solver> solver_;
  Answer answer_{};  ///< What is being judged.
  std::optional<Certificate> certificate_;
  Array witness_;
  std::optional<HullTest> hullTest_;
};

}  // namespace svm
