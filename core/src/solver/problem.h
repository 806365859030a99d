#pragma once

#include <array>
#include <cstdint>

#include "lanes.h"
#include "numeric.h"

namespace svm {

/// The one problem behind all five formulations, in signed multipliers β = α·y:
///
///   minimise ½βᵀKβ − targetᵀβ   subject to   lower ≤ β ≤ upper,   and Σβ fixed within each group.
///
/// There are one or two groups of consecutive variables, and the starting β sets their sums.
/// Variable v belongs to point v mod n, so a regression can give each of its n points two.
///
/// With residual = target − Kβ, a feasible β is optimal when each group has a level such that
/// residual ≤ level wherever β can rise, and residual ≥ level wherever β can fall.
struct Problem {
  Array target;
  Array lower;
  Array upper;
  Array start;
  /// The first variable of the second group. With one group it is the number of variables.
  Index split = 0;
  /// What ρ is to f, where the tolerance shrinks with it.
  enum class Rho : std::uint8_t {
    None,
    Divisor,  ///< ν-classification divides f by half the difference of the levels.
    Offset,   ///< One class has f = Σβ·K − ρ, and −ρ is the level.
  } rho = Rho::None;

  /// Starts instead from a β in the box, once that has been given the same sums.
  void startNear(Array beta);
};

inline Index pointOf(Index v, Index points) { return v < points ? v : v - points; }

inline Indexes pointsOf(Indexes variables, Index points) {
  for (Index& v : variables) v = pointOf(v, points);
  return variables;
}

/// Where to put a β that only rounding keeps off a bound. Left free, it would wrongly fix the bias.
inline double nearestBound(double beta, double lower, double upper) {
  return upper - beta < beta - lower ? upper : lower;
}

/// The state of a problem's variables, or of those in a working set.
struct Variables {
  Array beta;
  Array lower;
  Array upper;
  Array residual;
  /// Added to the residuals, these hide the variables that cannot move, without a branch:
  /// `rise` is −∞ at the upper bound, `fall` is +∞ at the lower bound, and both are 0 elsewhere.
  Array rise;
  Array fall;
  Index split = 0;

  [[nodiscard]] Index size() const { return beta.size(); }
  [[nodiscard]] int groups() const { return split < size() ? 2 : 1; }
  [[nodiscard]] int groupOf(Index v) const { return v < split ? 0 : 1; }
  [[nodiscard]] Group group(int g) const { return g == 0 ? Group{0, split} : Group{split, size() - split}; }
  [[nodiscard]] bool isFree(Index v) const { return rise[v] == fall[v]; }
  [[nodiscard]] Indexes free() const;

  /// Sets `rise` and `fall` from β.
  void markBounds();

  void set(Index v, double value) {
    constexpr double kHidden = std::numeric_limits<double>::infinity();
    beta[v] = value;
    rise[v] = value < upper[v] ? 0 : -kHidden;
    fall[v] = value > lower[v] ? 0 : kHidden;
  }

  /// How far β can go in the direction of `sign`.
  [[nodiscard]] double room(Index v, double sign) const {
    return sign > 0 ? upper[v] - beta[v] : beta[v] - lower[v];
  }

  /// Moves β by `change`, landing exactly on a bound that it reaches.
  [[gnu::flatten]] void move(Index v, double change) {
    const double moved = beta[v] + change;
    const bool inside = change < upper[v] - beta[v] && change > lower[v] - beta[v];
    set(v, inside ? moved : change > 0 ? upper[v] : change < 0 ? lower[v] : beta[v]);
  }
};

template <class Derived>
auto part(const Eigen::ArrayBase<Derived>& array, Group group) {
  return array.segment(group.start, group.size);
}

}  // namespace svm
