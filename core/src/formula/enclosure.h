#pragma once

#include <span>

#include "formula/operand.h"
#include "formula/program.h"

namespace svm {

/// What is known of a quantity throughout a box of points, by interval arithmetic. The default is nothing.
struct Enclosure {
  double least = -kInfinity;
  double most = kInfinity;
  /// The most that the argument of an exponential or a wave within it varies over the box, or the like for a
  /// root or a quotient. While that is small, nothing can hide between a few samples. It is infinite at a
  /// corner or a pole.
  double bend = 0;

  [[nodiscard]] double width() const { return most - least; }
  static Enclosure unknown() { return {-kInfinity, kInfinity, kInfinity}; }
};

/// An operation of one operand ignores b.
Enclosure enclose(Operation operation, const Enclosure& a, const Enclosure& b);

/// A formula where u, or x, lies in a box and v is one row. Each step is widened by `slip` times its size, so
/// that a slip of a few roundings gives a bound on the rounding error.
Enclosure enclose(const Program& program, std::span<const Enclosure> u, Operand v, double slip = 0);

}  // namespace svm
