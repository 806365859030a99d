#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "kernel/kernels.h"
#include "kernel/rough_form.h"

namespace svm {

/// Values that the caller supplies. A training point has one coordinate, its row's number in their matrix.
/// Once the model has let go of the matrix, a point to predict is its own values with all the training rows.
class Precomputed final : public KernelFunction {
 public:
  explicit Precomputed(const Parameters& parameters) : matrix_(parameters.matrix) {
    usesGamma = false;
    cost = 1.5;
    costPerColumn = 0;
  }

  void evaluate(Operand u, Operand v, Values out) const override {
    for (Index i = 0; i < out.size(); ++i) {
      const double row = v(i, 0);
      if (matrix_) {
        out[i] = (*matrix_)(static_cast<Index>(u(i, 0)), static_cast<Index>(row));
      } else {
        // Only a first guess at the norms asks for a value between two points of the same kind.
        out[i] = row >= 0 && row < static_cast<double>(u.x.cols()) ? u(i, static_cast<Index>(row)) : 0;
      }
    }
  }

  /// The caller's own arithmetic is unknown. A matrix that was kept in float32 shows it in its values.
  [[nodiscard]] Enclosure enclosure(std::span<const Enclosure> u, Operand v, double slip) const override {
    if (!matrix_) return Enclosure::unknown();
    if (largest_ < 0) {
      largest_ = matrix_->cwiseAbs().maxCoeff();
      narrow_ = std::ranges::all_of(matrix_->reshaped(),
                                    [](double value) { return value == static_cast<float>(value); });
    }
    const double value = (*matrix_)(static_cast<Index>(u[0].least), static_cast<Index>(v(0, 0)));
    const double error = 16 * slip * largest_ + (narrow_ ? kRoughRoundoff * std::abs(value) : 0);
    return {value - error, value + error};
  }

 private:
  std::shared_ptr<const Matrix> matrix_;
  mutable double largest_ = -1;  ///< Of the sizes of its values, once that is needed.
  mutable bool narrow_ = false;
};

}  // namespace svm
