#pragma once

#include <optional>
#include <vector>

#include "svm/options.h"

namespace svm {

using Operation = Formula::Operation;

/// A formula as a list of steps, with its parameters filled in. Every evaluator walks it in the same way: the
/// steps of `order` in turn, and within a sum or product its `body` once for each coordinate.
struct Program {
  struct Step {
    Operation operation = Operation::Number;
    double number = 0;
    Index column = -1;  ///< Of U, V or X. It is −1 for the whole point.
    Index left = -1;    ///< The steps that are its operands, or −1.
    Index right = -1;
    bool vector = false;  ///< Whether it has a value for each coordinate.
    Indexes body;         ///< Of Sum and Prod: the vector steps beneath, operands first.
  };

  /// Throws InvalidInput unless the nodes make one formula. If its result is a vector, that is summed.
  Program(const Formula& formula, const Parameters& parameters);

  /// Its coefficients, where it is a polynomial in sum(u * v).
  [[nodiscard]] std::optional<std::vector<double>> polynomial() const;

  std::vector<Step> steps;  ///< The last is the result.
  Indexes order;            ///< The steps that give one number. They come before any body that reads them.
  bool vector = false;      ///< Whether the formula, as written, gives a vector.

 private:
  void append(Step step);
  void collect(Index step, Indexes& body) const;
};

/// How many coordinates a point has after any transform, for an x of this many columns.
inline Index coordinatesOf(const Parameters& parameters, Index columns) {
  return parameters.transform.empty() ? columns : std::ssize(parameters.transform);
}

/// Throws InvalidInput unless the formula and the transform suit each other, the kernel, and an x with this
/// many columns.
void checkFormulas(const Parameters& parameters, Index columns);

}  // namespace svm
