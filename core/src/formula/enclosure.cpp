#include "formula/enclosure.h"

#include <algorithm>
#include <cmath>

namespace svm {
namespace {

/// Below these arguments exp is 0, and beyond them tanh is ±1, to every digit that counts beside 1.
constexpr double kFlatExponent = -40;
constexpr double kFlatTanh = 20;

Enclosure between(double a, double b, double bend = 0) {
  return std::isnan(a) || std::isnan(b) ? Enclosure::unknown()
                                        : Enclosure{std::min(a, b), std::max(a, b), bend};
}

bool holdsZero(const Enclosure& a) { return a.least <= 0 && a.most >= 0; }

/// A root, logarithm or quotient bends on the scale of its argument's distance from 0.
double bendNearZero(const Enclosure& a) {
  return holdsZero(a) ? kInfinity : 3 * std::abs(std::log(a.most / a.least));
}

Enclosure magnitudeOf(const Enclosure& a) {
  if (a.least >= 0 || a.most <= 0) return between(std::abs(a.least), std::abs(a.most));
  return {0, std::max(-a.least, a.most), kInfinity};
}

Enclosure productOf(const Enclosure& a, const Enclosure& b) {
  const Enclosure low = between(a.least * b.least, a.least * b.most);
  const Enclosure high = between(a.most * b.least, a.most * b.most);
  return {std::min(low.least, high.least), std::max(low.most, high.most), low.bend + high.bend};
}

Enclosure reciprocalOf(const Enclosure& a) {
  return holdsZero(a) ? Enclosure::unknown() : between(1 / a.least, 1 / a.most, bendNearZero(a));
}

Enclosure powerOf(const Enclosure& a, const Enclosure& b) {
  if (b.width() > 0) {
    const Enclosure logarithm = enclose(Operation::Log, a, a);
    const Enclosure exponent = enclose(Operation::Multiply, logarithm, b);
    return enclose(Operation::Exp, exponent, exponent);
  }
  const double p = b.least;
  const Enclosure base = std::fmod(p, 2) == 0 ? magnitudeOf(a) : a;
  if (p == 2) return {base.least * base.least, base.most * base.most};
  if (p < 0 && holdsZero(base)) return Enclosure::unknown();
  // A high power is as steep as an exponential.
  const double steepness = std::abs(p) * a.width() / std::max(-a.least, a.most);
  const bool polynomial = p >= 0 && p == std::floor(p);
  return between(std::pow(base.least, p), std::pow(base.most, p),
                 polynomial ? steepness : std::max(steepness, bendNearZero(a)));
}

/// The slope of a sine is at most 1.
Enclosure waveOf(double middle, const Enclosure& a) {
  return between(std::max(middle - a.width() / 2, -1.0), std::min(middle + a.width() / 2, 1.0), a.width());
}

/// The bend is only the operation's own.
Enclosure operate(Operation operation, const Enclosure& a, const Enclosure& b) {
  using enum Formula::Operation;
  switch (operation) {
    case Negate:
      return {-a.most, -a.least};
    case Add:
      return between(a.least + b.least, a.most + b.most);
    case Subtract:
      return between(a.least - b.most, a.most - b.least);
    case Multiply:
      return productOf(a, b);
    case Divide:
      return enclose(Multiply, a, reciprocalOf(b));
    case Power:
      return powerOf(a, b);
    case Min:
      return {std::min(a.least, b.least), std::min(a.most, b.most), kInfinity};
    case Max:
      return {std::max(a.least, b.least), std::max(a.most, b.most), kInfinity};
    case Abs:
      return magnitudeOf(a);
    case Exp:
      return {std::exp(a.least), std::exp(a.most), a.most - std::max(a.least, kFlatExponent)};
    case Log:
      return between(std::log(a.least), std::log(a.most), bendNearZero(a));
    case Sqrt:
      return between(std::sqrt(a.least), std::sqrt(a.most), bendNearZero(a));
    case Sin:
      return waveOf(std::sin((a.least + a.most) / 2), a);
    case Cos:
      return waveOf(std::cos((a.least + a.most) / 2), a);
    case Tanh:
      return {std::tanh(a.least), std::tanh(a.most),
              2 * (std::min(a.most, kFlatTanh) - std::max(a.least, -kFlatTanh))};
    default:
      return a;
  }
}

/// An operation as computed, whose result may be out by the share `slip` of itself.
Enclosure rounded(Operation operation, Enclosure a, const Enclosure& b, double slip) {
  // The root was computed without fault, so a negative argument here is due only to the widening.
  if (slip > 0 && operation == Operation::Sqrt) a.least = std::max(a.least, 0.0);
  const Enclosure exact = enclose(operation, a, b);
  if (slip == 0 || operation == Operation::Negate) return exact;
  return {exact.least - slip * std::abs(exact.least), exact.most + slip * std::abs(exact.most), exact.bend};
}

}  // namespace

Enclosure enclose(Operation operation, const Enclosure& a, const Enclosure& b) {
  // What may have no value at all, such as the root of a negative number, must stay unknown.
  if (std::isinf(a.width() + b.width()) && std::isinf(a.bend + b.bend)) return Enclosure::unknown();
  if (operation == Operation::Min || operation == Operation::Max) {
    if (a.most <= b.least || b.most <= a.least)
      return (a.most <= b.least) == (operation == Operation::Min) ? a : b;
  }
  Enclosure result = operate(operation, a, b);
  result.bend = result.width() == 0 ? 0 : std::max({a.bend, b.bend, result.bend});
  return result;
}

Enclosure enclose(const Program& program, std::span<const Enclosure> u, Operand v, double slip) {
  std::vector<Enclosure> values(program.steps.size());
  const auto compute = [&](Index k, Index coordinate) {
    const Program::Step& step = program.steps[k];
    const Index column = step.vector ? coordinate : step.column;
    if (step.left >= 0) {
      values[k] =
          rounded(step.operation, values[step.left], values[step.right >= 0 ? step.right : step.left], slip);
    } else if (step.operation == Operation::Number || step.operation == Operation::V) {
      const double value = step.operation == Operation::V ? v(0, column) : step.number;
      values[k] = {value, value};
    } else {
      values[k] = u[column];
    }
  };
  for (const Index k : program.order) {
    const Program::Step& step = program.steps[k];
    if (step.body.empty()) compute(k, 0);
    for (Index column = 0; !step.body.empty() && column < std::ssize(u); ++column) {
      for (const Index inner : step.body) compute(inner, column);
      const Operation join = step.operation == Operation::Sum ? Operation::Add : Operation::Multiply;
      values[k] = column == 0 ? values[step.left] : rounded(join, values[k], values[step.left], slip);
    }
  }
  return values.back();
}

}  // namespace svm
