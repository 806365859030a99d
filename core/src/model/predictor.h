#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "kernel/not_finite.h"
#include "kernel/rough_points.h"
#include "model/decisions.h"
#include "model/scaling.h"
#include "sum/kernel_sum.h"
#include "svm/model.h"

namespace svm {

/// A model made ready to predict about `targets` points.
///
/// A point starts on the cheapest route, and goes on to a closer one while its error bound leaves doubt: a
/// KernelSum of all machines at once, or kernel values in float32 and then float64, and last a precise sum.
class Predictor {
 public:
  enum class Need : std::uint8_t {
    AllValues,   ///< Every machine's f.
    SomeValues,  ///< Those of a class or two.
    Labels,      ///< For a classifier, only the signs of those.
    Shading,     ///< Those, as closely as a field promises.
  };
  /// Reads what it needs of target i's values. If they were in doubt, it is called again with closer ones.
  using Use = std::function<void(Index i, Decisions& f)>;

  Predictor(const Model& model, Index targets, Need need);
  /// `vectors` are the support vectors as the kernel sees them.
  Predictor(const Model& model, Points vectors, Index targets, Need need);

  /// Estimated nanoseconds for one target.
  [[nodiscard]] double cost() const { return cost_; }
  /// Pass no more targets than this at a time. They then take little memory, and a few milliseconds.
  [[nodiscard]] Index block() const;

  void visit(const Points& targets, const Use& use) const;
  /// One row a target, one column a machine. A regression's are in y's units.
  [[nodiscard]] Matrix values(const Points& targets) const;
  /// As `predict` gives them.
  [[nodiscard]] Array labels(const Points& targets) const;

  /// Calls `use(start, targets)` for blocks of consecutive rows.
  template <class UseBlock>
  void forEachBlock(const Matrix& x, const UseBlock& use) const {
    for (Index start = 0; start < x.rows(); start += block()) {
      const Points targets = kernelPoints(model_, x, {start, std::min(block(), x.rows() - start)});
      try {
        use(start, targets);
      } catch (const NotFinite& fault) {
        throw fault.predicting(targets.x(), start);
      }
    }
  }

 private:
  void chooseRoute(Index targets, Need need);
  /// The only machine's f at each target, on the scaled data.
  [[nodiscard]] Array onlyValues(const Points& targets) const;
  /// Each returns the targets that are still in doubt.
  Indexes bySum(const Points& targets, const Use& use) const;
  template <class Scalar>
  Indexes byValues(const Points& targets, const Use& use) const;
  void sumPrecisely(const Points& targets, const Indexes& doubtful, const Use& use) const;

  const Model& model_;
  Points vectors_;
  mutable Decisions decisions_;
  double cost_ = 0;
  std::optional<KernelSum> sum_;
  std::optional<RoughPoints> rough_;
  /// For each machine, Σ|coefficient|·norm, and the same with each vector's share of float32's rounding.
  Matrix masses_;
  /// How many more targets float32 has left in doubt than it has settled. It is given up if that grows.
  mutable Index roughLosses_ = 0;
  mutable std::optional<Terms> terms_;  ///< For precise sums.
};

/// How many are predicted wrongly (for one class, called outliers), or the sum of the squared errors.
double totalError(const Model& model, const Array& predicted, const Array& y);

}  // namespace svm
