#pragma once

#include <optional>

#include "budget.h"
#include "sum/terms.h"

namespace svm {

/// Checks a witness that no hard margin exists: coefficients β, one sign for each class, with ΣβΦ(x) = 0. The
/// two classes' weighted means then coincide in the kernel's space, so their convex hulls meet.
class HullTest {
 public:
  /// One coefficient for each point.
  HullTest(const Points& points, const Array& coefficients);

  /// Returns whether the hulls meet, once that is known.
  std::optional<bool> step(Budget& budget);

  /// ‖ΣβΦ(x)‖² once the test is over, if it is negative beyond rounding. No Φ exists then.
  [[nodiscard]] std::optional<double> negativeNorm() const;

 private:
  void addKernelRow(Budget& budget);
  void addCondition(Budget& budget);

  Terms witness_;
  Array weights_;

  // First, ‖ΣβΦ(x)‖² must be 0 within its rounding.
  Index rows_ = 0;
  double squaredNorm_ = 0;
  double rounding_ = 0;

  // That norm is a square, so a gap under 1e-8 between the hulls is lost in its rounding. A linear kernel's
  // coordinates still show such a gap, so there some β′ near β, with the same signs, must have Σβ′x = 0. Each
  // coordinate, and Σβ, is a condition on the factors that multiply β, and Gram–Schmidt imposes each.
  Index conditionsLeft_;
  std::vector<Array> axes_;
  Array factors_;
};

}  // namespace svm
