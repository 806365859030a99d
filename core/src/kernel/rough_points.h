#pragma once

#include "kernel/points.h"
#include "kernel/product.h"
#include "kernel/rough_form.h"
#include "lanes.h"

namespace svm {

/// Points whose kernel values come in float32, which is two to three times as fast, for work that a sum in
/// float64 checks afterwards. The kernel must declare a RoughForm.
class RoughPoints {
 public:
  /// Whether float32 can hold these points' kernel values to several digits.
  static bool suit(const Points& points);
  /// A point's own part of the kernel's argument.
  static float ownPart(const KernelFunction& kernel, double squaredNorm) {
    return static_cast<float>((kernel.gaussian ? -kernel.rough->gamma * squaredNorm : kernel.rough->coef0) /
                              2);
  }

  explicit RoughPoints(const Points& points);

  [[nodiscard]] Index size() const { return wide() ? std::ssize(places_) : x_.rows(); }
  [[nodiscard]] bool wide() const { return table_ != nullptr; }
  /// out[i] = K(xᵢ, xⱼ). A value is the same to its last digit however it is asked for.
  void column(Index j, float* out) const;
  /// The same for several columns, into one array for each.
  void columns(const Indexes& chosen, std::span<float* const> out) const;
  /// The same for the points of `other`, which may be any, from `start` on. It needs over two coordinates.
  void columns(const Points& other, Index start, Eigen::MatrixXf& out) const;
  /// How many columns are worth computing at once, where column j is wanted.
  [[nodiscard]] Index batch(Index j) const;
  /// With more than two coordinates, and unless the points are wide, several columns come quicker as a
  /// product with these.
  [[nodiscard]] Eigen::MatrixXf partners(const Indexes& chosen) const;
  /// Some rows of the partners' columns, one column after another.
  void block(Group rows, const Multiplier<float>& partners, float* values) const;

  /// The share of a point with this ‖x‖² in a value's error. The two points' shares bound it, times the two
  /// norms or, for a Gaussian by products, times the value itself.
  [[nodiscard]] double rounding(double squaredNorm) const;
  /// Estimated nanoseconds for one kernel value.
  [[nodiscard]] double cost() const;

 private:
  [[nodiscard]] bool byDifferences() const { return kernel_->gaussian && dimension_ <= 2; }

  /// The coordinates times √γ. For products there are two more columns, a point's own part of the kernel's
  /// argument and then 1, which meet the other point's in the opposite order. Wide points have none.
  Eigen::MatrixXf x_;
  Kernel kernel_;
  Index dimension_;
  std::shared_ptr<WideTable> table_;
  Indexes places_;
  Indexes blocks_;  ///< Of the Gram, if they are stored.
  bool stored_;
};

}  // namespace svm
