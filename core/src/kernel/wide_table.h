#pragma once

#include <optional>

#include "kernel/gram.h"
#include "kernel/kernels.h"
#include "kernel/wide_rows.h"

namespace svm {

/// The one copy of a wide table's points, which any number of Points name by their row numbers. It computes
/// their kernel values as matrix products, and keeps them in a Gram where there is room.
class WideTable {
 public:
  /// The kernel must be a function of the inner product or of the distance.
  WideTable(Kernel kernel, const Matrix& x, Array squaredNorms, bool byDifferences,
            const std::vector<Indexes>& classes, double bytes);
  WideTable(const WideTable&) = delete;
  WideTable& operator=(const WideTable&) = delete;
  ~WideTable() = default;

  [[nodiscard]] const WideRows<double>& rows() const { return rows_; }
  /// The coordinates times √γ in float32, for a kernel with a RoughForm.
  const WideRows<float>& roughRows();
  Gram& gram() { return gram_; }

  [[nodiscard]] Line line(Index row) const { return {&rows_.table()(row, 0), 1}; }
  [[nodiscard]] Matrix coordinates(Places rows) const;

  /// The values between `rows` and some points with these ‖x‖², into one array for each point.
  void compute(Places rows, std::span<const Line> points, const Array& squaredNorms, bool byDifferences,
               std::span<double* const> out) const;
  /// The same where the points are rows too.
  void compute(Places rows, Places columns, std::span<double* const> out) const;

 private:
  [[nodiscard]] Array squaredNormsOf(Places rows) const;

  Kernel kernel_;
  WideRows<double> rows_;
  std::optional<WideRows<float>> roughRows_;
  Array squaredNorms_;
  bool byDifferences_;
  Gram gram_;
};

}  // namespace svm
