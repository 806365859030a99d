#include "formula/passes.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "kernel/exponential.h"
#include "lanes.h"
#include "svm/options.h"

namespace svm {
namespace {

template <class Function, class... Runs>
[[gnu::always_inline]] inline void each(double* out, Index size, Function function, Runs... runs) {
  for (Index k = 0; k < size; k += 2)
    At<double, true, 16>{k}.store(out, function(At<double, true, 16>{k & runs.mask}(runs.data)...));
}

/// sin(t + π·shift), for a shift of 0 or ½. Eigen's takes five times as long under wasm, as its exp does.
/// With t + π·shift = kπ + r, it is (−1)ᵏ·sin r, where |r| ≤ π/2. There the Taylor series up to r²¹ is exact
/// to within one rounding.
void wave(Run a, double shift, double* out, Index size) {
  using Bits = Simd<double, 16>::Bits;
  // π in three parts, of which the first two are short enough to be multiplied exactly (Cody and Waite).
  constexpr double kShortPi =
      static_cast<double>(static_cast<std::int64_t>(std::numbers::pi * 0x1p31)) / 0x1p31;
  constexpr std::array kPi{kShortPi, 0x1.0b4611a6p-33, 0x1.3198a2e037073p-68};
  constexpr double kLargestExact = 1e6;
  constexpr double kRound = 0x1.8p52;
  std::array<TwoValues, 10> series{};
  double coefficient = 1;
  for (int k = 1; k <= 10; ++k) series[10 - k] = twice(coefficient /= -(2 * k) * (2 * k + 1));
  each(
      out, size,
      [&](TwoValues t) {
        const TwoValues rounded = (t * std::numbers::inv_pi + shift) + kRound;
        const TwoValues turns = (rounded - kRound) - shift;
        const TwoValues r = ((t - turns * kPi[0]) - turns * kPi[1]) - turns * kPi[2];
        TwoValues sum{};
        for (const TwoValues next : series) sum = (sum + next) * (r * r);
        return std::bit_cast<TwoValues>(std::bit_cast<Bits>(r + r * sum) ^
                                        ((std::bit_cast<Bits>(rounded) & 1) << 63));
      },
      a);
  for (Index k = 0; k < size; ++k) {
    if (std::abs(a.data[k]) > kLargestExact) out[k] = shift == 0 ? std::sin(a.data[k]) : std::cos(a.data[k]);
  }
}

/// An exponent that is the same for all goes by a logarithm or, if it is whole, by repeated squaring.
void raiseAll(Run a, Run b, double* out, Index size) {
  const double exponent = *b.data;
  if (b.mask == 0 && exponent != std::floor(exponent)) {
    pass(Formula::Operation::Log, a, a, out, size);
    return exponentiateFully({out, size}, exponent, out);
  }
  if (b.mask != 0 || exponent == 0 || std::abs(exponent) > 1024) {
    for (Index k = 0; k < size; ++k) out[k] = std::pow(a.data[k & a.mask], b.data[k & b.mask]);
    return;
  }
  const auto power = static_cast<unsigned>(std::abs(exponent));
  Run soFar = a;
  for (unsigned bit = std::bit_floor(power) / 2; bit != 0; bit /= 2, soFar = {out, -1}) {
    if ((power & bit) != 0) {
      each(out, size, [](TwoValues p, TwoValues base) { return p * p * base; }, soFar, a);
    } else {
      each(out, size, [](TwoValues p) { return p * p; }, soFar);
    }
  }
  if (exponent < 0) each(out, size, [](TwoValues p) { return 1 / p; }, soFar);
  if (exponent == 1) each(out, size, [](TwoValues p) { return p; }, a);
}

/// out = total + term(a, b), for a symmetric term. One side is nearly always a single point, which then stays
/// in a register.
template <class Term>
void accumulate(Run total, Run a, Run b, double* out, Index size, Term term) {
  if (a.mask == 0) std::swap(a, b);
  if (a.mask == 0 || b.mask != 0)
    return each(
        out, size, [=](TwoValues sum, TwoValues p, TwoValues q) { return sum + term(p, q); }, total, a, b);
  const Lanes<double> q = splat(*b.data);
  if (total.mask == 0) return forEach({0, size}, [=](auto at) { at.store(out, term(at(a.data), q)); });
  forEach({0, size}, [=](auto at) { at.store(out, at(total.data) + term(at(a.data), q)); });
}

}  // namespace

void pass(Formula::Operation operation, Run a, Run b, double* out, Index size) {
  using enum Formula::Operation;
  const ConstValues operand(a.data, size);
  Values result(out, size);
  switch (operation) {
    case Negate:
      return each(out, size, [](TwoValues p) { return -p; }, a);
    case Add:
      return each(out, size, [](TwoValues p, TwoValues q) { return p + q; }, a, b);
    case Subtract:
      return each(out, size, [](TwoValues p, TwoValues q) { return p - q; }, a, b);
    case Multiply:
      return each(out, size, [](TwoValues p, TwoValues q) { return p * q; }, a, b);
    case Divide:
      return each(out, size, [](TwoValues p, TwoValues q) { return p / q; }, a, b);
    case Min:
      return each(
          out, size, [](TwoValues p, TwoValues q) { return q <= twice(kInfinity) ? lesser(p, q) : q; }, a, b);
    case Max:
      return each(
          out, size, [](TwoValues p, TwoValues q) { return q <= twice(kInfinity) ? greater(p, q) : q; }, a,
          b);
    case Power:
      return raiseAll(a, b, out, size);
    case Exp:
      return exponentiateFully(operand, 1, out);
    case Abs:
      return void(result = operand.abs());
    case Sqrt:
      return void(result = operand.sqrt());
    case Log:
      return void(result = operand.log());
    case Sin:
      return wave(a, 0, out, size);
    case Cos:
      return wave(a, 0.5, out, size);
    default:
      result = operand.tanh();
  }
}

void addProduct(Run total, Run a, Run b, double* out, Index size) {
  accumulate(total, a, b, out, size, [](auto p, auto q) { return p * q; });
}

void addSquaredDifference(Run total, Run a, Run b, double* out, Index size) {
  accumulate(total, a, b, out, size, [](auto p, auto q) { return (p - q) * (p - q); });
}

}  // namespace svm
