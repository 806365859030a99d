#pragma once

#include <optional>

#include "kernel/gram.h"
#include "kernel/kernels.h"
#include "kernel/lattice.h"
#include "kernel/recent_values.h"
#include "kernel/wide_rows.h"

namespace svm {

/// The one copy of a wide table's points, which any number of Points name by their row numbers. It computes
/// their kernel values as matrix products, in float64 or in float32, and keeps one kind in a Gram.
///
/// The products come from the quickest of three forms: lists of the entries that are not 0, integers on a
/// Lattice, or the rows as they are.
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

  [[nodiscard]] Index size() const { return squaredNorms_.size(); }
  [[nodiscard]] Line line(Index row) const { return {&rows_.table()(row, 0), 1}; }
  [[nodiscard]] Matrix coordinates(Places rows) const;

  /// Points that need not be among the rows.
  struct Others {
    RowTable<double> table;
    Array squaredNorms;
    bool byDifferences;
  };
  /// The values between `rows` and some points, into one array for each point.
  void compute(Places rows, const Others& points, std::span<double* const> out) const;
  void compute(Places rows, const Others& points, std::span<float* const> out);
  /// The same where the points are rows too.
  void compute(Places rows, Places columns, std::span<double* const> out);
  void compute(Places rows, Places columns, std::span<float* const> out);

  /// Whether products among the rows are sums of integers, so that float32 would gain little.
  [[nodiscard]] bool onLattice() const { return lattice_.has_value(); }
  /// The same for products with these points.
  [[nodiscard]] bool onLattice(const Others& points) const { return stepsOf(points).has_value(); }
  /// How many columns to guess at. Wrong guesses are wasted, so it is the fewest that run at full speed.
  [[nodiscard]] Index batch(bool roughly) const;
  /// Estimated nanoseconds for one product.
  [[nodiscard]] double cost(bool roughly) const;
  /// The most roundings that any term of a float32 product goes through as it is added up.
  [[nodiscard]] Index roughAdditions() const;

 private:
  void computeAfresh(Places rows, Places columns, std::span<double* const> out) const;
  [[nodiscard]] std::optional<Lattice::Steps> stepsOf(const Others& points) const;
  /// Coordinates times √γ in float32, for a kernel with a RoughForm.
  [[nodiscard]] RowTable<float> rounded(const RowTable<double>& points) const;
  const WideRows<float>& roughRows();
  [[nodiscard]] Array squaredNormsOf(Places rows) const;
  /// Turns the sums with points of these ‖x‖² into kernel values.
  void finish(Places rows, const Array& squaredNorms, bool byDifferences, std::span<double* const> out) const;
  void finish(Places rows, const Array& squaredNorms, std::span<float* const> out) const;

  Kernel kernel_;
  Index columns_;
  WideRows<double> rows_;
  std::optional<WideRows<float>> roughRows_;
  std::optional<Lattice> lattice_;
  std::optional<RecentValues> recent_;
  Array squaredNorms_;
  bool byDifferences_;
};

}  // namespace svm
