#pragma once

#include <cstdint>
#include <optional>

#include "kernel/dot_products.h"

namespace svm {

/// A table whose cells are all small whole multiples of one unit, as pixels, counts and indicators are.
///
/// Its inner products are sums of 16-bit integers, which are four times as quick as float64's, and exact. A
/// cell such as 37/255 is a multiple only to within rounding. So a row is accepted if it lies so close to the
/// lattice that its products are within the bound on a float64 sum's error: (columns + 2)·u·‖x‖·‖x′‖.
struct Lattice {
  using Steps = RowTable<std::int16_t>;

  /// Empty where the rows lie on no such lattice. `columns` leaves out the padding.
  static std::optional<Lattice> of(const RowTable<double>& rows, Index columns);

  /// Any rows of the same width, in units. Empty unless they all lie on this lattice.
  [[nodiscard]] std::optional<Steps> stepsOf(const RowTable<double>& rows) const;

  /// As `dotProducts`, in the data's own units.
  template <class Scalar>
  void multiply(Places rows, Chosen<std::int16_t> lines, std::span<Scalar* const> out,
                double factor = 1) const {
    dotProducts<std::int16_t>({steps, rows}, lines, out, factor * unit * unit);
  }

  double unit;
  Index columns;
  Steps steps;
};

}  // namespace svm
