#pragma once

#include <array>
#include <memory>
#include <optional>

#include "svm/matrix.h"
#include "svm/model.h"
#include "svm/options.h"

namespace svm {

/// y holds whole-number labels or values to regress on, and is empty for one class.
/// `warmStart` is an earlier model whose data may differ by a few rows.
Model train(Matrix x, Array y, const Options& options = {}, const Model* warmStart = nullptr);

/// The scaling that `train` would use.
Scaling scalingFor(const Matrix& x, const Array& y, const Options& options);

/// `train`, a bounded amount of work at a time. The model does not depend on how the work is sliced.
class Training {
 public:
  Training(Matrix x, Array y, const Options& options, const Model* warmStart = nullptr);
  ~Training();

  /// Does about `work` units, each roughly a nanosecond. Returns whether it has finished.
  bool step(double work);
  [[nodiscard]] double progress() const;
  /// Call once, after finishing.
  Model take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Step {
  Index iteration = 0;
  std::optional<std::array<Index, 2>> pair;  ///< The rows whose α moved. The start has none.
  double objective = 0;
  double violation = 0;
  Model model;
};

/// Plain SMO from its start, one pair at a time, for teaching. It takes at most two classes.
class Steps {
 public:
  Steps(Matrix x, Array y, const Options& options);
  ~Steps();

  /// The last step's model is optimal, unless the time limit has passed. After it comes nothing.
  /// Where no model exists, the constructor or a later step throws.
  std::optional<Step> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace svm
