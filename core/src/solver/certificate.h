#pragma once

#include <array>

#include "solver/problem.h"

namespace svm {

/// How far a β is from the optimality (KKT) conditions, given its residuals and a bound on their errors.
struct Certificate {
  struct Side {
    /// The mean residual of the free variables. Without any, the middle of the interval that the others
    /// leave, or its finite end.
    double level = 0;
    /// Half the width of that interval, or 0.
    double leeway = 0;
    /// The variables most likely to want to rise and to fall, or −1.
    std::array<Index, 2> extremes{-1, -1};
  };

  std::array<Side, 2> groups;
  /// For each variable, how far its residual is on the wrong side of its level. Negative is good.
  Array excess;
  /// No variable's true excess is above this.
  double violation = 0;
  /// Some variable's true excess is at least this.
  double sureViolation = 0;
  /// The most that the violations of two variables in a group can add up to: what LIBSVM stops on.
  double gap = 0;

  /// `free` lists the variables strictly inside their bounds.
  void update(const Variables& variables, const Array& errors, const Indexes& free);

  [[nodiscard]] double rho() const { return (groups[0].level - groups[1].level) / 2; }
};

}  // namespace svm
