#pragma once

#include <cmath>

namespace svm {

/// A number with about 106 bits, as the sum of two float64s (Dekker, Numerische Mathematik 18, 1971).
struct DoubleDouble {
  double high = 0;
  double low = 0;

  /// a + b, exactly.
  static DoubleDouble sum(double a, double b) {
    const double rounded = a + b;
    const double absorbed = rounded - a;
    return {rounded, (a - (rounded - absorbed)) + (b - absorbed)};
  }

  /// a·b, exactly.
  static DoubleDouble product(double a, double b) {
    const double rounded = a * b;
#ifdef FP_FAST_FMA
    // A compiler that has this instruction may also fuse the splitting below, which would break it.
    return {rounded, std::fma(a, b, -rounded)};
#else
    const auto [a1, a2] = halves(a);
    const auto [b1, b2] = halves(b);
    return {rounded, (((a1 * b1 - rounded) + a1 * b2) + a2 * b1) + a2 * b2};
#endif
  }

  /// Two parts of 26 bits, whose products are exact.
  static DoubleDouble halves(double a) {
    const double stretched = (0x1p27 + 1) * a;
    const double upper = stretched - (stretched - a);
    return {upper, a - upper};
  }

  DoubleDouble operator+(DoubleDouble other) const {
    const DoubleDouble highs = sum(high, other.high);
    return sum(highs.high, highs.low + (low + other.low));
  }
  DoubleDouble operator*(DoubleDouble other) const {
    const DoubleDouble highs = product(high, other.high);
    return sum(highs.high, highs.low + (high * other.low + low * other.high));
  }
};

}  // namespace svm
