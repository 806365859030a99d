#pragma once

#include "solver/problem.h"
#include "svm/model.h"
#include "training/formulation.h"

namespace svm {

/// An earlier model's multipliers, carried over to data that may differ by a few rows.
class WarmStart {
 public:
  /// Whether `earlier` can help at all. An indefinite kernel always starts cold, since its answer
  /// depends on the start.
  static bool suits(const Model& earlier, const Model& next);

  WarmStart(const Model& earlier, const Matrix& x);

  /// Replaces the problem's start by the nearest feasible thing to the earlier machine's answer.
  void apply(Index machine, const Task& task, Problem& problem) const;

 private:
  const Model& earlier_;
  Indexes rows_;  ///< Where each of its support vectors is now, or −1.
};

}  // namespace svm
