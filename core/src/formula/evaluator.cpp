#include "formula/evaluator.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kernel/exponential.h"

namespace svm {

Evaluator::Evaluator(Program program)
    : program_(std::move(program)), runs_(program_.steps.size()), buffers_(kRun, std::ssize(runs_)) {
  for (Index k = 0; k < buffers_.cols(); ++k) {
    buffer(k)[0] = buffer(k)[1] = program_.steps[k].number;
    runs_[k] = {buffer(k), 0};
  }
}

void Evaluator::operator()(Operand u, Operand v, Values out) {
  u_ = &u;
  v_ = &v;
  for (start_ = 0; start_ < out.size(); start_ += count_) {
    // A last odd value goes alone, so that the others need no copies.
    const Index left = out.size() - start_;
    count_ = left == 1 ? 1 : std::min(kRun, left - left % 2);
    result_ = count_ > 1 ? &out[start_] : nullptr;
    for (const Index k : program_.order) compute(k, 0);
    const auto [data, mask] = runs_.back();
    for (Index i = 0; i < count_ && (data != result_ || mask == 0); ++i) out[start_ + i] = data[i & mask];
  }
  u_ = v_ = nullptr;
}

void Evaluator::compute(Index k, Index column) {
  const Program::Step& step = program_.steps[k];
  if (step.operation == Operation::Number) return;
  if (step.left < 0)
    return load(k, step.operation == Operation::V ? *v_ : *u_, step.vector ? column : step.column);
  if (step.operation == Operation::Sum || step.operation == Operation::Prod) return reduce(k);
  if (scalesExponent(k)) return;
  if (step.operation == Operation::Exp && scalesExponent(step.left)) {
    Run factor = runs_[program_.steps[step.left].left];
    Run argument = runs_[program_.steps[step.left].right];
    if (factor.mask != 0) std::swap(factor, argument);
    runs_[k] = {buffer(k), -1};
    return exponentiateFully({argument.data, count_ + count_ % 2}, *factor.data, buffer(k));
  }
  const Run a = runs_[step.left];
  const Run b = step.right >= 0 ? runs_[step.right] : a;
  runs_[k] = {buffer(k), a.mask | b.mask};
  pass(step.operation, a, b, buffer(k), runs_[k].mask == 0 ? 2 : count_ + count_ % 2);
}

bool Evaluator::scalesExponent(Index k) const {
  const Program::Step& step = program_.steps[k];
  // An operation of one operand comes straight after that operand.
  return step.operation == Operation::Multiply && k + 1 < buffers_.cols() &&
         program_.steps[k + 1].operation == Operation::Exp && runs_[step.left].mask != runs_[step.right].mask;
}

void Evaluator::load(Index k, const Operand& point, Index column) {
  if (point.row == Operand::kEachRow && count_ > 1) {
    runs_[k] = {point.x.col(column).data() + start_, -1};
  } else {
    buffer(k)[0] = buffer(k)[1] = point(start_, column);
    runs_[k] = {buffer(k), 0};
  }
}

void Evaluator::reduce(Index k) {
  const Program::Step& step = program_.steps[k];
  if (step.body.empty()) {
    runs_[k] = runs_[step.left];
    return;
  }
  // A sum takes its term's last steps into its own pass, where they are a product or a squared difference.
  const bool sums = step.operation == Operation::Sum;
  const Program::Step& term = program_.steps[step.left];
  const bool product = sums && term.operation == Operation::Multiply;
  const bool distance = sums && term.operation == Operation::Power &&
                        program_.steps[term.left].operation == Operation::Subtract &&
                        program_.steps[term.right].operation == Operation::Number &&
                        program_.steps[term.right].number == 2;
  const Program::Step& fused = distance ? program_.steps[term.left] : term;
  const Index separate = std::ssize(step.body) - (distance ? 2 : product ? 1 : 0);

  const Index size = count_ + count_ % 2;
  const std::array<double, 2> neutral{sums ? 0.0 : 1.0, sums ? 0.0 : 1.0};
  Run total{neutral.data(), 0};
  for (Index column = 0; column < u_->x.cols(); ++column) {
    for (Index i = 0; i < separate; ++i) compute(step.body[i], column);
    if (product || distance) {
      (product ? addProduct : addSquaredDifference)(total, runs_[fused.left], runs_[fused.right], buffer(k),
                                                    size);
    } else {
      pass(sums ? Operation::Add : Operation::Multiply, total, runs_[step.left], buffer(k), size);
    }
    total = {buffer(k), -1};
  }
  runs_[k] = total;
}

}  // namespace svm
