#include "formula/passes.h"

#include <bit>
#include <cmath>

#include "kernel/exponential.h"
#include "lanes.h"
#include "svm/options.h"

namespace svm {
namespace {

using TwoValues = Lanes<double>;

template <class Function, class... Runs>
[[gnu::always_inline]] inline void each(double* out, Index size, Function function, Runs... runs) {
  for (Index k = 0; k < size; k += 2)
    At<double, true>{k}.store(out, function(At<double, true>{k & runs.mask}(runs.data)...));
}

/// `exponentiate` stops at 2^±500, so its square reaches nearly to the ends of float64, which 0 and ∞ stand
/// for.
void exponential(Run a, double* out, Index size) {
  each(out, size, [](TwoValues t) { return t; }, a);
  exponentiate({out, size}, 0.5);
  const TwoValues least = splat(0x1p-499);
  const TwoValues most = splat(0x1p499);
  each(
      out, size,
      [=](TwoValues root) { return root < least ? TwoValues{} : root * (root > most ? root * most : root); },
      Run{out, -1});
}

/// A whole exponent that is the same for all goes by repeated squaring.
void raiseAll(Run a, Run b, double* out, Index size) {
  const double exponent = *b.data;
  if (b.mask != 0 || exponent == 0 || exponent != std::floor(exponent) || std::abs(exponent) > 1024) {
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
          out, size, [](TwoValues p, TwoValues q) { return q <= splat(kInfinity) ? lesser(p, q) : q; }, a, b);
    case Max:
      return each(
          out, size, [](TwoValues p, TwoValues q) { return q <= splat(kInfinity) ? greater(p, q) : q; }, a,
          b);
    case Power:
      return raiseAll(a, b, out, size);
    case Exp:
      return exponential(a, out, size);
    case Abs:
      return void(result = operand.abs());
    case Sqrt:
      return void(result = operand.sqrt());
    case Log:
      return void(result = operand.log());
    case Sin:
      return void(result = operand.sin());
    case Cos:
      return void(result = operand.cos());
    default:
      result = operand.tanh();
  }
}

void addProduct(Run total, Run a, Run b, double* out, Index size) {
  each(out, size, [](TwoValues sum, TwoValues p, TwoValues q) { return sum + p * q; }, total, a, b);
}

void addSquaredDifference(Run total, Run a, Run b, double* out, Index size) {
  each(
      out, size, [](TwoValues sum, TwoValues p, TwoValues q) { return sum + (p - q) * (p - q); }, total, a,
      b);
}

}  // namespace svm
