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

  explicit RoughPoints(const Points& points);

  [[nodiscard]] Index size() const { return x_.rows(); }
  /// out[i] = K(xᵢ, xⱼ). A value is the same to its last digit however it is asked for.
  void column(Index j, float* out) const;
  /// With more than two coordinates, several columns come quicker as a product with these.
  [[nodiscard]] Eigen::MatrixXf partners(const Indexes& chosen) const;
  /// Some rows of the partners' columns, one column after another.
  void block(Group rows, const Multiplier<float>& partners, float* values) const;

  /// The share of a point with this ‖x‖² in a value's error. The two points' shares bound it, times the two
  /// norms or, for a Gaussian by products, times the value itself.
  [[nodiscard]] double rounding(double squaredNorm) const;
  /// Estimated nanoseconds for one kernel value.
  [[nodiscard]] double cost() const { return 0.45 + 0.04 * static_cast<double>(x_.cols()); }

 private:
  [[nodiscard]] bool byDifferences() const { return x_.cols() <= 2; }

  /// The coordinates times √γ. For products there are two more columns, a point's own part of the kernel's
  /// argument and then 1, which meet the other point's in the opposite order.
  Eigen::MatrixXf x_;
  Kernel kernel_;
};

}  // namespace svm
