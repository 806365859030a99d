#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "svm/matrix.h"

namespace svm {

inline constexpr Index kMaxFormulaNodes = 1000;
inline constexpr Index kMaxTransformColumns = 1000;

/// A kernel K(u, v), or one coordinate of a transform of x. svm/notation.h has the names to write one with.
struct Formula {
  // clang-format off
  enum class Operation : std::uint8_t {
    Number, U, V, X, Gamma, Coef0, Degree,                       // These take no operand,
    Negate, Sum, Prod, Exp, Log, Sqrt, Abs, Sin, Cos, Tanh,      // these one,
    Add, Subtract, Multiply, Divide, Power, Min, Max             // and these two.
  };
  // clang-format on

  struct Node {
    Operation operation = Operation::Number;
    /// A Number's value. For U, V and X, a coordinate from 1, or 0 for the whole point.
    double value = 0;

    bool operator==(const Node&) const = default;
  };

  Formula() = default;
  Formula(double number) : nodes{{Operation::Number, number}} {}
  /// The operands that the operation does not take are left empty.
  Formula(Node node, const Formula& first = {}, const Formula& second = {});

  /// One coordinate of u, v or x, from 1.
  Formula operator[](int coordinate) const {
    return Node{nodes.at(0).operation, static_cast<double>(coordinate)};
  }

  bool operator==(const Formula&) const = default;

  std::vector<Node> nodes;  ///< In postfix order.
  std::string text;         ///< What it was parsed from, if anything. The engine only carries it along.
};

}  // namespace svm
