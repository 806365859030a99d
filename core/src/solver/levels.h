#pragma once

#include <array>

#include "solver/residuals.h"

namespace svm {

/// Where the residuals of one group should be.
struct Level {
  /// The mean residual of the free variables. Without any, the middle of the interval that the others
  /// leave, or its finite end.
  double value = 0;
  /// Half the width of that interval, or 0.
  double leeway = 0;
  /// The variables at the ends of that interval, or −1.
  std::array<Index, 2> ends{-1, -1};
};

/// How far a residual that is `above` its level is on the wrong side of it. Negative is good.
[[gnu::always_inline]] inline double excessOf(double above, double rise, double fall) {
  // A vector maximum does not branch.
  return greater(twice(above + rise), twice(-above - fall))[0];
}

struct Levels : std::array<Level, 2> {
  static Levels of(const Variables& variables, const Array& errors, const Indexes& free);
  static Levels of(const Residuals& residuals) {
    return of(residuals.variables(), residuals.errors(), residuals.free());
  }

  [[nodiscard, gnu::always_inline]] double excess(const Variables& variables, Index v) const {
    return excessOf(variables.residual[v] - (*this)[variables.groupOf(v)].value, variables.rise[v],
                    variables.fall[v]);
  }
  [[nodiscard]] double rho() const { return (front().value - back().value) / 2; }
};

/// The solver's own measure of how far β can be from optimal, given the residuals and their error bounds.
struct Violation {
  /// No variable's true excess is above this.
  double largest = 0;
  /// The most that the excesses of two variables in a group can add up to: what LIBSVM stops on.
  double gap = 0;

  static Violation of(const Residuals& residuals, const Levels& levels);
};

}  // namespace svm
