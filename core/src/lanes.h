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

// The innermost loops, on the compiler's own vectors, which are as wide as Eigen's: 16 bytes in wasm, and up
// to 64 under SVM_NATIVE. Under Emscripten, Eigen's maximum takes four instructions where wasm has one, and
// its search for an index branches on the data.

namespace svm {

/// Consecutive entries of an array.
struct Group {
  Index start;
  Index size;
};

inline constexpr int kVectorBytes =
    std::max<int>(16, sizeof(float) * Eigen::internal::packet_traits<float>::size);

template <class Scalar, int Bytes = kVectorBytes>
struct Simd {
  using Integer = std::conditional_t<sizeof(Scalar) == 8, std::int64_t, std::int32_t>;
  using Lanes [[gnu::vector_size(Bytes)]] = Scalar;
  using Bits [[gnu::vector_size(Bytes)]] = Integer;
  static constexpr int kWidth = Bytes / sizeof(Scalar);
};

template <class Scalar>
using Lanes = typename Simd<Scalar>::Lanes;
/// For loops that are written for pairs, whatever the processor.
using TwoValues = Simd<double, 16>::Lanes;

template <class Scalar>
Lanes<Scalar> splat(Scalar value) {
  return value - Lanes<Scalar>{};
}

inline TwoValues twice(double value) { return TwoValues{value, value}; }

/// Lane k of the result is `lane(k)`. Compilers make one instruction of a shuffle that is spelt out so.
template <class Vector, class Lane>
[[gnu::always_inline]] inline Vector fromLanes(Lane lane) {
  return [&]<int... K>(std::integer_sequence<int, K...>) {
    return Vector{lane(K)...};
  }(std::make_integer_sequence<int, sizeof(Vector) / sizeof(Vector{}[0])>{});
}

template <class Vector>
auto total(Vector lanes) {
  auto sum = lanes[0];
  for (std::size_t k = 1; k < sizeof lanes / sizeof sum; ++k) sum += lanes[k];
  return sum;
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
  return fromLanes<Lanes<float>>([a](int k) { return std::abs(a[k]); });
}

/// Every lane of the result is the greatest of all.
template <int Half, class Vector>
[[gnu::always_inline]] inline Vector greatest(Vector lanes) {
  if constexpr (Half == 0) {
    return lanes;
  } else {
    return greatest<Half / 2>(greater(lanes, fromLanes<Vector>([lanes](int k) { return lanes[k ^ Half]; })));
  }
}

/// 1/x for x > 0, to within an eighth, by negating its exponent. That is close enough to rank values by, and
/// much cheaper than a division.
template <class Scalar>
Lanes<Scalar> roughReciprocal(Lanes<Scalar> x) {
  using Bits = typename Simd<Scalar>::Bits;
  return std::bit_cast<Lanes<Scalar>>(std::bit_cast<Bits>(splat<Scalar>(1)) - std::bit_cast<Bits>(x) +
                                      std::bit_cast<Bits>(splat<Scalar>(1)));
}

/// Reads and writes a vector's worth of an array or, at its ragged end, one entry that fills all lanes.
template <class Scalar, bool Whole, int Bytes = kVectorBytes>
struct At {
  using Vector = typename Simd<Scalar, Bytes>::Lanes;

  Index start;

  Vector operator()(const Scalar* data) const {
    if constexpr (Whole) {
      Vector lanes;
      std::memcpy(&lanes, data + start, sizeof lanes);
      return lanes;
    } else {
      return splat(data[start]);
    }
  }
  /// Likewise from an array of a narrower type.
  Vector widened(const float* data) const {
    if constexpr (Whole) {
      return __builtin_convertvector((At<float, true, Bytes / 2>{start}(data)), Vector);
    } else {
      return splat<Scalar>(data[start]);
    }
  }
  void store(Scalar* data, Vector lanes) const {
    std::memcpy(data + start, &lanes, Whole ? sizeof lanes : sizeof(Scalar));
  }
  /// For sums, in which one entry must count once.
  static Vector once(Vector lanes) { return Whole ? lanes : Vector{lanes[0]}; }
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

  const Vector top = greatest<kWidth / 2>(best);
  const auto found = static_cast<Index>(greatest<kWidth / 2>(where(best == top, place))[0]);
  return {top[0], found == 0 ? -1 : group.start + found - 1};
}

}  // namespace svm
