#pragma once

#include <vector>

#include "formula/operand.h"
#include "formula/passes.h"
#include "formula/program.h"
#include "numeric.h"

namespace svm {

/// Evaluates a formula at many points. Each step is one SIMD pass over a run of them, so reading the program
/// costs next to nothing. What does not vary along the run is computed once.
class Evaluator {
 public:
  explicit Evaluator(Program program);

  [[nodiscard]] const Program& program() const { return program_; }
  /// out[i] is the formula at u[i] and v[i]. A transform's x is u.
  void operator()(Operand u, Operand v, Values out);

 private:
  /// Short enough for every step's values to stay in the processor's nearest cache.
  static constexpr Index kRun = 256;

  void compute(Index k, Index column);
  void load(Index k, const Operand& point, Index column);
  void reduce(Index k);
  /// Whether a step is a product that only an exponential reads, and that the exponential can do itself.
  [[nodiscard]] bool scalesExponent(Index k) const;
  double* buffer(Index k) {
    return k + 1 == buffers_.cols() && result_ != nullptr ? result_ : buffers_.col(k).data();
  }

  Program program_;
  std::vector<Run> runs_;
  Matrix buffers_;  ///< A column for each step.
  const Operand* u_ = nullptr;
  const Operand* v_ = nullptr;
  double* result_ = nullptr;  ///< The caller's own array, where the last step can write straight into it.
  Index start_ = 0;
  Index count_ = 0;
};

}  // namespace svm
