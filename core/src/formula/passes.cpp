#include "formula/passes.h"

#include <bit>
#include <cmath>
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
      return void(result = operand.sin());
    case Cos:
      return void(result = operand.cos());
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
