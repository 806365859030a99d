#include "kernel/exponential.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>
#include <span>

#include "loaded.h"

// Eigen's exp converts between floats and integers in a way that wasm can only do a lane at a time, and this
// is the engine's innermost loop. Here 2ʸ = 2ᵏ·exp(r) with |r| ≤ ½ ln 2, and exp(r) is a Padé approximant,
// (even + odd) / (even − odd). Adding `round` leaves k, with the exponent's bias, in a number's low bits.

namespace svm {
namespace {

/// The results' binary exponents are kept from `least` to `most`.
[[gnu::noinline]] void exponentiateWithin(const ConstValues& t, double factor, double least, double most,
                                          double* out) {
  constexpr double kLn2 = std::numbers::ln2;
  constexpr double kSquared = kLn2 * kLn2;
  const double toBaseTwo = factor * std::numbers::log2e;
  const double round = loaded(0x1.8p52 + 1023);
  // The [6/6] approximant's coefficients, for r / ln 2, scaled so that the even part's last one is 1.
  constexpr double kUnit = 665280 / (kSquared * kSquared * kSquared);
  const double e0 = loaded(kUnit);
  const double e2 = loaded(75600 / (kSquared * kSquared));
  const double e4 = loaded(840 / kSquared);
  const double o1 = loaded(kUnit * kLn2 / 2);
  const double o3 = loaded(10080 / (kSquared * kLn2));
  const double o5 = loaded(42 / kLn2);
  // Each value is read before its result is written, so t may be `out` itself.
  const double* values = t.data();
  const Index size = t.size();
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (Index k = 0; k < size; ++k) {
    const double y = std::min(std::max(values[k] * toBaseTwo, least), most);
    const double rounded = y + round;
    const double r = y - (rounded - round);
    const double squared = r * r;
    const double even = e0 + squared * (e2 + squared * (e4 + squared));
    const double odd = r * (o1 + squared * (o3 + squared * o5));
    out[k] =
        (even + odd) / (even - odd) * std::bit_cast<double>(std::bit_cast<std::uint64_t>(rounded) << 52U);
  }
}

}  // namespace

void exponentiate(Values t, double factor) {
  exponentiateWithin({t.data(), t.size()}, factor, -500, 500, t.data());
}

/// These two exponents are how float64 spells 0 and ∞.
void exponentiateFully(const ConstValues& t, double factor, double* out) {
  exponentiateWithin(t, factor, -1023, 1024, out);
}

void exponentiateRoughly(Eigen::Map<Eigen::ArrayXf> t, float factor) {
  constexpr double kLn2 = std::numbers::ln2;
  const float toBaseTwo = factor * std::numbers::log2e_v<float>;
  const float least = loaded(-60.0F);
  const float round = loaded(0x1.8p23F + 127);
  // The [3/3] approximant's, likewise.
  const float e0 = loaded(static_cast<float>(120 / (kLn2 * kLn2 * kLn2)));
  const float e2 = loaded(static_cast<float>(12 / kLn2));
  const float o1 = loaded(static_cast<float>(60 / (kLn2 * kLn2)));
  for (float& value : std::span(t.data(), t.size())) {
    const float y = std::max(value * toBaseTwo, least);
    const float rounded = y + round;
    const float r = y - (rounded - round);
    const float even = e0 + r * r * e2;
    const float odd = r * (o1 + r * r);
    value = (even + odd) / (even - odd) * std::bit_cast<float>(std::bit_cast<std::uint32_t>(rounded) << 23U);
  }
}

}  // namespace svm
