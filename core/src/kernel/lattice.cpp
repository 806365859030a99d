#include "kernel/lattice.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace svm {
namespace {

/// In fewer columns, float64's bound has no room for the cells' own rounding.
constexpr Index kLeastColumns = 24;
constexpr double kMostSteps = std::numeric_limits<std::int16_t>::max();

/// The greatest common divisor of a sample of the cells, by Euclid's method on all at once, or 0.
double unitOf(const RowTable<double>& rows) {
  constexpr Index kSample = 600;
  // A remainder below this part of the unit is taken for rounding.
  constexpr double kRounding = 1e-5;
  Array sample(std::min(kSample, rows.size()));
  Scatter order(rows.size());
  double top = 0;
  for (double& cell : sample) {
    cell = std::abs(rows.data()[order.next()]);
    top = std::max(top, cell);
  }
  // The square of the unit must neither vanish nor overflow.
  if (top < 1e-100 || top > 1e100) return 0;
  for (double unit = top; top < kMostSteps * unit;) {
    double least = 1;
    for (const double cell : sample) {
      const double remainder = std::abs(cell / unit - std::nearbyint(cell / unit));
      least = remainder > kRounding ? std::min(least, remainder) : least;
    }
    // A remainder has lost digits, which the largest cell restores.
    if (least == 1) return top / std::nearbyint(top / unit);
    unit *= least;
  }
  return 0;
}

}  // namespace

std::optional<Lattice> Lattice::of(const RowTable<double>& rows, Index columns) {
  Lattice lattice{columns >= kLeastColumns && rows.size() > 0 ? unitOf(rows) : 0, columns, {}};
  std::optional<Steps> steps = lattice.unit > 0 ? lattice.stepsOf(rows) : std::nullopt;
  if (!steps) return std::nullopt;
  lattice.steps = std::move(*steps);
  return lattice;
}

std::optional<Lattice::Steps> Lattice::stepsOf(const RowTable<double>& rows) const {
  // Each of a product's two rows may use up nearly half of its bound. The rest covers the rounding of this
  // test, of the unit's square, and of each run's total.
  const double slip = (0.49 * static_cast<double>(columns) - 4) * kRoundoff * unit;
  // Adding this rounds a number, and leaves it in the low bits as an integer.
  const Lanes<double> round = splat(0x1.8p52);
  const double perUnit = 1 / unit;
  Steps whole(rows.rows(), padded<std::int16_t>(columns));
  for (Index row = 0; row < rows.rows(); ++row) {
    std::int16_t* to = &whole(row, 0);
    Lanes<double> squares{};
    Lanes<double> misses{};
    Lanes<double> largest{};
    for (Index c = 0; c < rows.cols(); c += Simd<double>::kWidth) {
      const Lanes<double> cells = At<double, true>{c}(&rows(row, 0));
      const Lanes<double> shifted = cells * perUnit + round;
      const Lanes<double> count = shifted - round;
      const Lanes<double> miss = cells - count * unit;
      squares += count * count;
      largest = greater(largest, count * count);
      misses += miss * miss;
      for (int k = 0; k < Simd<double>::kWidth; ++k)
        to[c + k] = static_cast<std::int16_t>(std::bit_cast<Simd<double>::Bits>(shifted)[k]);
    }
    std::fill(to + rows.cols(), to + whole.cols(), 0);
    // By Cauchy and Schwarz, no part of a product then overflows 32 bits.
    const bool small = total(squares) <= std::numeric_limits<std::int32_t>::max() &&
                       greatest<Simd<double>::kWidth / 2>(largest)[0] <= kMostSteps * kMostSteps;
    if (!small || !(total(misses) <= slip * slip * total(squares))) return std::nullopt;
  }
  return whole;
}

}  // namespace svm
