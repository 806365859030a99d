#include "formula/program.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "checks.h"

namespace svm {
namespace {

bool isPoint(Operation operation) {
  return operation == Operation::U || operation == Operation::V || operation == Operation::X;
}

Error faultIn(const char* option, const std::string& fault) {
  return Error(ErrorCode::InvalidInput, std::string(option) + " " + fault + ".").about(option);
}

void checkFormula(const Formula& formula, const Parameters& parameters, Index columns, bool ofTransform) {
  const char* option = ofTransform ? "transform" : "formula";
  if (std::ssize(formula.nodes) > kMaxFormulaNodes) {
    throw Error(ErrorCode::TooLarge,
                "A formula has more parts than the limit of " + text(kMaxFormulaNodes) + ".")
        .about(option);
  }
  for (const auto& [operation, value] : formula.nodes) {
    if (!isPoint(operation)) continue;
    if ((operation == Operation::X) != ofTransform)
      throw faultIn(option,
                    ofTransform ? "must be written in x, not u or v" : "must be written in u and v, not x");
    const bool exists = value >= 0 && value <= static_cast<double>(columns);
    if (!exists)
      throw faultIn(option,
                    "names coordinate " + text(value) + ", but the points have " + std::to_string(columns));
  }
  if (Program(formula, parameters).vector && columns > 1)
    throw faultIn(option, "gives a number for each coordinate. Put sum or prod round it");
}

}  // namespace

Formula::Formula(Node node, const Formula& first, const Formula& second) : nodes(first.nodes) {
  nodes.insert(nodes.end(), second.nodes.begin(), second.nodes.end());
  nodes.push_back(node);
}

Program::Program(const Formula& formula, const Parameters& parameters) {
  Indexes waiting;
  const auto take = [&] {
    if (waiting.empty()) throw faultIn("formula", "lacks an operand");
    const Index last = waiting.back();
    waiting.pop_back();
    return last;
  };
  for (const auto& [operation, value] : formula.nodes) {
    Step step{operation, value};
    if (operation >= Operation::Add) step.right = take();
    if (operation >= Operation::Negate) step.left = take();
    if (isPoint(operation)) step.column = static_cast<Index>(value) - 1;
    if (operation >= Operation::Gamma && operation <= Operation::Degree) {
      step = {Operation::Number, operation == Operation::Gamma   ? parameters.gamma.value_or(1)
                                 : operation == Operation::Coef0 ? parameters.coef0
                                                                 : parameters.degree};
    }
    waiting.push_back(std::ssize(steps));
    append(std::move(step));
  }
  const Index result = take();
  if (!waiting.empty()) throw faultIn("formula", "lacks an operator");
  vector = steps[result].vector;
  if (vector) append({.operation = Operation::Sum, .left = result});
}

void Program::append(Step step) {
  if (step.operation == Operation::Sum || step.operation == Operation::Prod) {
    collect(step.left, step.body);
  } else {
    step.vector = (isPoint(step.operation) && step.column < 0) ||
                  (step.left >= 0 && steps[step.left].vector) ||
                  (step.right >= 0 && steps[step.right].vector);
  }
  if (!step.vector) order.push_back(std::ssize(steps));
  steps.push_back(std::move(step));
}

void Program::collect(Index step, Indexes& body) const {
  if (step < 0 || !steps[step].vector) return;
  collect(steps[step].left, body);
  collect(steps[step].right, body);
  body.push_back(step);
}

void checkFormulas(const Parameters& parameters, Index columns) {
  const bool custom = parameters.kernel == KernelType::Custom;
  if (custom == parameters.formula.nodes.empty())
    throw faultIn("formula",
                  custom ? "is missing, and the custom kernel needs one" : "is only for the custom kernel");
  if (std::ssize(parameters.transform) > kMaxTransformColumns) {
    throw Error(ErrorCode::TooLarge,
                "transform has more formulas than the limit of " + text(kMaxTransformColumns) + ".")
        .about("transform");
  }
  for (const Formula& formula : parameters.transform) checkFormula(formula, parameters, columns, true);
  if (custom) checkFormula(parameters.formula, parameters, coordinatesOf(parameters, columns), false);
}

}  // namespace svm
