#pragma once

#include <cstdint>
#include <optional>

#include "budget.h"
#include "lanes.h"
#include "sum/terms.h"
#include "verify/conditions.h"

namespace svm {

/// Σ coefficient·K is between `low` and `high` at each point.
struct KnownSums {
  Array coefficients;  ///< One a point.
  Array low;
  Array high;
};

/// Judges a finished machine against its Conditions. A model is optimal only if this holds for each machine.
///
/// Every test is written so that NaN fails it. Rows that the known sums do not settle are summed here, term
/// by term, so the known sums only save time.
class Certificate {
 public:
  enum class Verdict : std::uint8_t {
    Pending,
    Optimal,
    OutOfBox,  ///< A coefficient has the wrong sign or size, or is marked wrongly as at its bound.
    WrongSum,
    Violated,  ///< A row's condition is not met within the tolerance, rounding included.
  };

  /// The machine's `vectors` are places among the points, which must outlive this. `tube` is a regression's
  /// ε. `known` is used only if it is for the machine's own coefficients, or a multiple of them.
  Certificate(const Points& points, Conditions conditions, const Machine& machine, double tube,
              const KnownSums* known = nullptr);

  /// Returns whether there is a verdict.
  bool step(Budget& budget);
  [[nodiscard]] Verdict verdict() const { return verdict_; }
  /// For an optimal machine: no row is further than this from meeting its condition.
  [[nodiscard]] double violation() const { return violation_; }
  /// The violation that was allowed.
  [[nodiscard]] double tolerance() const { return conditions_.tolerance; }

 private:
  [[nodiscard]] bool inBox(const Machine& machine, double stretch) const;
  void setRanges(const Machine& machine, double tube);
  void useKnownSums(const KnownSums& known, Index first, double mass);
  [[nodiscard]] Lanes<double> excessAt(auto at, Lanes<double> low, Lanes<double> high) const;

  const Points& points_;
  Conditions conditions_;
  Array coefficients_;  ///< One a point.
  double bias_;
  /// The conditions ask that each row's f − y be between these.
  Array least_;
  Array most_;
  Indexes doubtful_;
  std::optional<Terms> terms_;
  double violation_ = 0;
  Verdict verdict_ = Verdict::Pending;
};

}  // namespace svm
