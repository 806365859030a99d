#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "svm/error.h"
#include "svm/matrix.h"
#include "svm/options.h"

namespace svm {

struct TuneResult {
  double error = 0;              ///< The mean over the folds, as in e1071's tune.
  double dispersion = 0;         ///< The standard deviation over the folds.
  std::optional<Error> failure;  ///< Why this cell has no model. Its error is then NaN.
};

/// Cross-validates each cell on the same folds: `options.cross` of them, or else 10.
/// The cells share the type and the transform of `options`. It is quickest where neighbouring cells differ
/// only in cost.
class Tuning {
 public:
  Tuning(Matrix x, Array y, const Options& options, std::vector<Parameters> cells);
  ~Tuning();

  /// Does about `work` units, each roughly a nanosecond. Returns whether it has finished.
  bool step(double work);
  [[nodiscard]] double progress() const;
  /// Those finished so far, in the cells' order.
  [[nodiscard]] const std::vector<TuneResult>& results() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

std::vector<TuneResult> tune(Matrix x, Array y, const Options& options, std::vector<Parameters> cells);

}  // namespace svm
