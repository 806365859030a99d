#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

#include "svm/matrix.h"

// The innermost loops, on the compiler's own 16-byte vectors. Under Emscripten, Eigen's maximum takes four
// instructions where wasm has one, and its search for an index branches on the data.

namespace svm {

/// Consecutive entries of an array.
struct Group {
  Index start;
  Index size;
};

template <class Scalar>
struct Simd {
  using Integer = std::conditional_t<sizeof(Scalar) == 8, std::int64_t, std::int32_t>;
  using Lanes [[gnu::vector_size(16)]] = Scalar;
  using Bits [[gnu::vector_size(16)]] = Integer;
  static constexpr int kWidth = 16 / sizeof(Scalar);
};

template <class Scalar>
using Lanes = typename Simd<Scalar>::Lanes;

template <class Scalar>
Lanes<Scalar> splat(Scalar value) {
  return value - Lanes<Scalar>{};
}

template <class Vector>
Vector greater(Vector a, Vector b) {
  return a < b ? b : a;
}

template <class Vector>
Vector lesser(Vector a, Vector b) {
  return b < a ? b : a;
}

inline Lanes<float> magnitude(Lanes<float> a) {
  return Lanes<float>{std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), std::abs(a[3])};
}

/// 1/x for x > 0, to within an eighth, by negating its exponent. That is enough to rank by, and is no
/// division.
template <class Scalar>
Lanes<Scalar> roughReciprocal(Lanes<Scalar> x) {
  using Bits = typename Simd<Scalar>::Bits;
  return std::bit_cast<Lanes<Scalar>>(std::bit_cast<Bits>(splat<Scalar>(1)) - std::bit_cast<Bits>(x) +
                                      std::bit_cast<Bits>(splat<Scalar>(1)));
}

/// Reads and writes a vector's worth of an array or, at its ragged end, one entry that fills all lanes.
template <class Scalar, bool Whole>
struct At {
  Index start;

  Lanes<Scalar> operator()(const Scalar* data) const {
    if constexpr (Whole) {
      Lanes<Scalar> lanes;
      std::memcpy(&lanes, data + start, sizeof lanes);
      return lanes;
    } else {
      return splat(data[start]);
    }
  }
  /// Likewise from an array of a narrower type.
  Lanes<Scalar> widened(const float* data) const {
    using Pair [[gnu::vector_size(8)]] = float;
    Pair pair{};
    std::memcpy(&pair, data + start, Whole ? sizeof pair : sizeof(float));
    if constexpr (!Whole) pair[1] = pair[0];
    return __builtin_convertvector(pair, Lanes<double>);
  }
  void store(Scalar* data, Lanes<Scalar> lanes) const {
    std::memcpy(data + start, &lanes, Whole ? sizeof lanes : sizeof(Scalar));
  }
  /// For sums, in which one entry must count once.
  static Lanes<Scalar> once(Lanes<Scalar> lanes) { return Whole ? lanes : Lanes<Scalar>{lanes[0]}; }
  static constexpr bool kWhole = Whole;
};

template <class Scalar = double, class Visit>
[[gnu::flatten]] void forEach(Group group, Visit visit) {
  constexpr int kWidth = Simd<Scalar>::kWidth;
  Index k = group.start;
  const Index end = group.start + group.size;
  for (; k + kWidth <= end; k += kWidth) visit(At<Scalar, true>{k});
  for (; k < end; ++k) visit(At<Scalar, false>{k});
}

/// values −= Σ factor·column, where `term(i)` gives the i-th column and its factor. It takes four in a pass.
template <class Scalar, class Term>
void subtractColumns(Scalar* values, Index size, Index count, const Term& term) {
  for (Index start = 0; start < count; start += 4) {
    std::array<const Scalar*, 4> column{};
    std::array<Scalar, 4> by{};
    for (Index i = 0; i < 4; ++i) {
      std::tie(column[i], by[i]) = start + i < count ? term(start + i) : std::pair{column[0], Scalar{}};
    }
    forEach<Scalar>({0, size}, [=](auto at) {
      at.store(values, at(values) - ((by[0] * at(column[0]) + by[1] * at(column[1])) +
                                     (by[2] * at(column[2]) + by[3] * at(column[3]))));
    });
  }
}

struct Largest {
  double value = -std::numeric_limits<double>::infinity();
  Index index = -1;  ///< −1 where every value is −∞.
};

/// The greatest value of `formula(at)` in a group. The formula sees each entry once, so it may also store.
template <class Scalar = double, class Formula>
[[gnu::flatten, gnu::always_inline]] inline Largest largest(Group group, Formula formula) {
  using Vector = Lanes<Scalar>;
  using Bits = typename Simd<Scalar>::Bits;
  constexpr int kWidth = Simd<Scalar>::kWidth;
  const auto where = [](Bits chosen, Vector values) {
    return std::bit_cast<Vector>(chosen & std::bit_cast<Bits>(values));
  };
  const auto greatest = [](Vector lanes) {
    if constexpr (kWidth == 2) {
      return greater(lanes, Vector{lanes[1], lanes[0]});
    } else {
      lanes = greater(lanes, Vector{lanes[2], lanes[3], lanes[0], lanes[1]});
      return greater(lanes, Vector{lanes[1], lanes[0], lanes[3], lanes[2]});
    }
  };

  Vector best = splat(-std::numeric_limits<Scalar>::infinity());
  Vector place{};  // Of each lane's best entry, counting from 1.
  Vector places{};
  for (int lane = 0; lane < kWidth; ++lane) places[lane] = static_cast<Scalar>(lane + 1);
  // Not a literal, which V8 would build again on every turn of the loop.
  const Vector stride = splat(static_cast<Scalar>(std::min<Index>(group.size, kWidth)));
  forEach<Scalar>(group, [&](auto at) {
    const Vector values = formula(at);
    place = greater(place, where(values > best, at.kWhole ? places : splat(places[0])));
    best = greater(best, values);
    places += at.kWhole ? stride : splat<Scalar>(1);
  });

  const Vector top = greatest(best);
  const auto found = static_cast<Index>(greatest(where(best == top, place))[0]);
  return {top[0], found == 0 ? -1 : group.start + found - 1};
}

}  // namespace svm
