#pragma once

#include <optional>

#include "kernel/gram.h"
#include "kernel/kernels.h"
#include "kernel/wide_rows.h"

namespace svm {

/// The one copy of a wide table's points, which any number of Points name by their row numbers. It computes
/// their kernel values as matrix products, in float64 or in float32, and keeps one kind in a Gram.
class WideTable {
 public:
  /// The kernel must be a function of the inner product or of the distance.
  WideTable(Kernel kernel, const Matrix& x, Array squaredNorms, bool byDifferences);
  WideTable(const WideTable&) = delete;
  WideTable& operator=(const WideTable&) = delete;
  ~WideTable() = default;

  /// Sets up `gram`, or else `roughGram`, as Gram's constructor describes.
  void keep(bool roughly, const std::vector<Indexes>& classes, double bytes);
  std::optional<Gram<double>> gram;
  std::optional<Gram<float>> roughGram;

  [[nodiscard]] const WideRows<double>& rows() const { return rows_; }
  /// The coordinates times √γ in float32, for a kernel with a RoughForm.
  const WideRows<float>& roughRows();
  [[nodiscard]] Line line(Index row) const { return {&rows_.table()(row, 0), 1}; }
  [[nodiscard]] Matrix coordinates(Places rows) const;

  /// Points that need not be among the rows.
  struct Others {
    std::vector<Line> lines;
    Array squaredNorms;
    bool byDifferences;
  };
  /// The values between `rows` and some points, into one array for each point.
  void compute(Places rows, const Others& points, std::span<double* const> out) const;
  void compute(Places rows, const Others& points, std::span<float* const> out);
  /// The same where the points are rows too.
  void compute(Places rows, Places columns, std::span<double* const> out) const;
  void compute(Places rows, Places columns, std::span<float* const> out);

 private:
  [[nodiscard]] Array squaredNormsOf(Places rows) const;
  [[nodiscard]] Others othersOf(Places rows) const;

  Kernel kernel_;
  WideRows<double> rows_;
  std::optional<WideRows<float>> roughRows_;
  Array squaredNorms_;
  bool byDifferences_;
};

}  // namespace svm
