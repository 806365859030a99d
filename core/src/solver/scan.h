#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "solver/problem.h"

// The solver's scans. They use the compiler's vector type, because under Emscripten Eigen's maximum takes
// four instructions where wasm has one, and its search for an index branches on the data.

namespace svm {

using Lanes = double __attribute__((vector_size(16)));
using LaneBits = std::int64_t __attribute__((vector_size(16)));

inline Lanes both(double value) { return Lanes{value, value}; }
inline Lanes max(Lanes a, Lanes b) { return a < b ? b : a; }

/// 1/x for x > 0, to within an eighth, by negating its exponent. That is enough to rank by, and needs no
/// division.
inline Lanes roughReciprocal(Lanes x) {
  return std::bit_cast<Lanes>(0x7FDE600000000000 - std::bit_cast<LaneBits>(x));
}

/// Reads and writes `Count` neighbouring entries of an array. A single entry fills both lanes.
template <int Count>
struct At {
  Index start;

  Lanes operator()(const double* data) const {
    Lanes lanes = both(data[start]);
    if constexpr (Count == 2) std::memcpy(&lanes, data + start, sizeof lanes);
    return lanes;
  }
  /// For sums, in which a single entry must not count twice.
  static Lanes once(Lanes lanes) { return Count == 2 ? lanes : Lanes{lanes[0], 0}; }
  void store(double* data, Lanes lanes) const { std::memcpy(data + start, &lanes, Count * sizeof(double)); }
};

template <class Visit>
[[gnu::flatten]] void forEach(Group group, Visit visit) {
  Index k = group.start;
  const Index end = group.start + group.size;
  for (; k + 2 <= end; k += 2) visit(At<2>{k});
  if (k < end) visit(At<1>{k});
}

struct Largest {
  double value = -std::numeric_limits<double>::infinity();
  Index index = -1;  ///< −1 where every value is −∞.
};

/// The greatest value of `formula(at)` in a group. The formula sees each entry once, so it may also store.
template <class Formula>
[[gnu::flatten]] Largest largest(Group group, Formula formula) {
  Lanes best = both(Largest{}.value);
  Lanes place = both(0);  // The best entries' places, counting from 1.
  const auto consider = [&](Lanes values, Lanes places) {
    place = max(place, std::bit_cast<Lanes>(std::bit_cast<LaneBits>(places) & (values > best)));
    best = max(best, values);
  };
  Lanes places{1, 2};
  // Not a literal, which V8 would build again on every turn of the loop.
  const Lanes two = both(static_cast<double>(std::min<Index>(group.size, 2)));
  Index k = group.start;
  const Index end = group.start + group.size;
#pragma GCC unroll 2
  for (; k + 2 <= end; k += 2, places += two) consider(formula(At<2>{k}), places);
  if (k < end) consider(formula(At<1>{k}), both(places[0]));

  const Lanes top = max(best, Lanes{best[1], best[0]});
  place = std::bit_cast<Lanes>(std::bit_cast<LaneBits>(place) & (best == top));
  const auto found = static_cast<Index>(max(place, Lanes{place[1], place[0]})[0]);
  return {top[0], found == 0 ? -1 : group.start + found - 1};
}

/// The variable with the greatest residual among those that can rise.
inline Largest topRiser(const Variables& variables, Group group) {
  const double* residual = variables.residual.data();
  const double* rise = variables.rise.data();
  return largest(group, [=](auto at) { return at(residual) + at(rise); });
}

}  // namespace svm
