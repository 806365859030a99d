#pragma once

#include <algorithm>

#include "sum/kernel_sum.h"
#include "svm/model.h"

namespace svm {

/// A model made ready to give decision values for about `targets` points.
class Predictor {
 public:
  /// Labels need only the sign of f, which a rougher sum settles nearly everywhere.
  enum class Need : std::uint8_t { Values, Signs };

  Predictor(const Model& model, Index targets, Need need);

  /// Calls `use(start, values)` for blocks of consecutive rows, with one column of values a machine.
  template <class Use>
  void forEachBlock(const Matrix& x, const Use& use) const {
    for (Index start = 0; start < x.rows(); start += KernelSum::kBlock) {
      use(start, block(x.middleRows(start, std::min(KernelSum::kBlock, x.rows() - start))));
    }
  }

 private:
  [[nodiscard]] Matrix block(Matrix x) const;

  const Model& model_;
  Need need_;
  Terms terms_;
  KernelSum sum_;
};

/// What a machine's value must reach for the later class, or for a point to be inside.
inline double threshold(const Model& model) {
  return model.parameters.type == Type::OneClassification ? -model.parameters.tolerance : 0;
}

}  // namespace svm
