#pragma once

#include <algorithm>

#include "formula/evaluator.h"
#include "kernel/kernels.h"

namespace svm {

/// The caller's own formula in u and v. Nothing is known of it, so it takes the general routes.
class Custom final : public KernelFunction {
 public:
  explicit Custom(const Parameters& parameters) : evaluator_(Program(parameters.formula, parameters)) {
    const auto has = [&](Operation operation) {
      return std::ranges::count(parameters.formula.nodes, operation, &Formula::Node::operation) > 0;
    };
    usesGamma = has(Operation::Gamma);
    usesDegree = has(Operation::Degree);
    cost = 0.5;
    costPerColumn = 0;
    for (const Program::Step& step : evaluator_.program().steps)
      (step.vector ? costPerColumn : cost) += costOf(step);
  }

  void evaluate(Operand u, Operand v, Values out) const override { evaluator_(u, v, out); }

  /// exp may take in the product beneath it, or not, according to which of its operands vary.
  [[nodiscard]] double rounding(double /*slip*/, double /*reach*/) const override { return 8 * kRoundoff; }

  [[nodiscard]] Enclosure enclosure(std::span<const Enclosure> u, Operand v, double slip) const override {
    return enclose(evaluator_.program(), u, v, slip);
  }
  [[nodiscard]] std::optional<Series> polynomial() const override {
    const auto coefficients = evaluator_.program().polynomial();
    return coefficients ? std::optional(Series{1, *coefficients}) : std::nullopt;
  }

 private:
  /// Estimated nanoseconds.
  static double costOf(const Program::Step& step) {
    using enum Formula::Operation;
    const Operation operation = step.operation;
    if (operation == Log || operation == Sin || operation == Cos || operation == Tanh) return 6;
    return operation == Exp || operation == Sqrt || operation == Divide ? 2 : step.left >= 0 ? 0.2 : 0;
  }

  /// Its buffers change. A kernel is made anew for each call, so threads never share one.
  mutable Evaluator evaluator_;
};

}  // namespace svm
