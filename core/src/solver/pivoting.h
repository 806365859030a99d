#pragma once

#include <cstdint>

#include "budget.h"
#include "solver/basis.h"
#include "solver/working_set.h"

namespace svm {

/// An active-set method, after Cauwenberghs and Poggio (NIPS 2000) and Scheinberg (JMLR 7, 2006).
///
/// The free variables stay exactly at their level while one violator at a time moves as far as it should. So
/// the number of pivots hardly depends on C, where SMO's steps grow with it. Where the objective is flat or
/// bends down the move simply runs to a bound, so neither a low rank nor an indefinite kernel is special.
class Pivoting {
 public:
  enum class Result : std::uint8_t { Moved, Converged, Unbounded };

  explicit Pivoting(WorkingSet& set);

  /// Does one bounded piece of work towards a largest violation of `gap` / 2.
  Result step(double gap, Budget& budget);

  [[nodiscard]] const Basis& basis() const { return basis_; }
  /// After Unbounded: a change of β along which the objective falls for ever.
  [[nodiscard]] Array ray() const;

 private:
  struct Block {
    double step;
    Index variable;  ///< −1 where no bound is in the way.
  };

  void adopt(Index k);
  void level();
  Result enter(Index k, double violation);

  void completeDirection(Index entering, double sign);
  [[nodiscard]] double curvatureNoise() const;
  [[nodiscard]] Block firstBound(double step) const;
  void advance(const Block& block);
  void flush();

  WorkingSet& set_;
  Basis basis_;
  Indexes waiting_;  ///< Free variables not yet offered to the basis.
  Indexes deferred_;
  bool levelled_ = false;

  Indexes moving_;  ///< The members, the references, and any entering variable.
  Array direction_;
  Indexes moved_;  ///< Changes of β that the residuals do not have yet.
  Array pending_;
  Array changes_;
};

}  // namespace svm
