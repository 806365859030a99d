#pragma once

#include <cstdint>
#include <optional>

#include "budget.h"
#include "solver/basis.h"
#include "solver/working_set.h"

namespace svm {

/// An active-set method, after Cauwenberghs and Poggio (NIPS 2000) and Scheinberg (JMLR 7, 2006).
///
/// The free variables stay exactly at their level while one violator at a time moves as far as it should. So
/// the number of pivots hardly depends on C, where SMO's steps grow with it. Where the objective is flat or
/// bends down the move simply runs to a bound, so neither a low rank nor an indefinite kernel is special.
///
/// With a large basis, updating every residual would be most of a pivot. So it lists several violators, and
/// follows only their residuals until the list is used up (the simplex method's multiple pricing).
class Pivoting {
 public:
  enum class Result : std::uint8_t { Moved, Converged, Unbounded };

  /// `factor` is what an earlier round left, if anything.
  Pivoting(WorkingSet& set, std::optional<Basis::Saved> factor);

  /// Does one bounded piece of work towards a largest violation of `gap` / 2.
  Result step(double gap, Budget& budget);

  /// Whether the set's residuals have all the changes of β.
  [[nodiscard]] bool settled() const { return moved_.empty(); }
  [[nodiscard]] Index pivots() const { return pivots_; }
  [[nodiscard]] const Basis& basis() const { return basis_; }
  /// Call it last. Gives nothing if a new factor would be better.
  std::optional<Basis::Saved> takeFactor();
  /// After Unbounded: a change of β along which the objective falls for ever.
  [[nodiscard]] Array ray() const;

 private:
  struct Block {
    double step;
    Index variable;  ///< −1 where no bound is in the way.
  };

  void chooseReferences();
  void adopt(Index k);
  void level();
  void listViolators(double least);
  Result enterListed(double least);
  Result enter(Index k, double violation);

  [[nodiscard]] double presentResidual(Index k);
  void completeDirection(Index entering, double factor);
  [[nodiscard]] double curvatureNoise() const;
  [[nodiscard]] Block firstBound(double step) const;
  void advance(const Block& block);

  WorkingSet& set_;
  Basis basis_;
  Indexes waiting_;  ///< Free variables not yet offered to the basis.
  Indexes deferred_;
  bool levelled_ = false;
  double unlevelled_ = 1;  ///< The part of the members' distance from their level that is still to go.
  Indexes listed_;
  double firstExcess_ = 0;  ///< The largest on the list when it was made.
  Index pivots_ = 0;

  Indexes moving_;  ///< The members, the references, and any entering variable.
  Array direction_;
  Indexes moved_;  ///< Changes of β that the residuals do not have yet.
  Array pending_;
};

}  // namespace svm
