#include "kernel/dot_products.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include "transpose.h"

namespace svm {
namespace {

/// A tile's sums and one vector of each of its points fill the 16 vector registers of x86.
constexpr int kTileRows = 4;
constexpr int kTileLines = 2;

using Starts = std::array<const std::byte*, kTileRows + kTileLines>;
using TileSums = std::array<double, std::size_t{kTileRows} * kTileLines>;
/// Sums over so many `bytes` of its rows and then its lines.
using Tile = void (*)(const Starts& starts, Index bytes, TileSums& out);

/// `term(a, b)` gives a vector of terms from a vector of each point.
template <class Vector, class Term>
[[gnu::always_inline]] inline void sumTile(const Starts& starts, Index bytes, TileSums& out, Term term) {
  std::array<Vector, std::tuple_size_v<TileSums>> sums{};
#pragma GCC unroll 2
  for (Index at = 0; at < bytes; at += sizeof(Vector)) {
    std::array<Vector, std::tuple_size_v<Starts>> cells;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < cells.size(); ++j) std::memcpy(&cells[j], starts[j] + at, sizeof(Vector));
#pragma GCC unroll 8
    for (std::size_t j = 0; j < sums.size(); ++j)
      sums[j] += term(cells[j % kTileRows], cells[kTileRows + j / kTileRows]);
  }
#pragma GCC unroll 8
  for (std::size_t j = 0; j < sums.size(); ++j) out[j] = total(sums[j]);
}

template <class Cell>
void productTile(const Starts& starts, Index bytes, TileSums& out) {
  sumTile<Lanes<Cell>>(starts, bytes, out, [](auto a, auto b) { return a * b; });
}

/// Processors multiply pairs of 16-bit integers and add each pair in one instruction. Native compilers find
/// it in a plain loop, and Emscripten does not.
template <>
void productTile<std::int16_t>(const Starts& starts, Index bytes, TileSums& out) {
#ifdef __wasm_simd128__
  sumTile<v128_t>(starts, bytes, out, wasm_i32x4_dot_i16x8);
#else
  std::array<std::int32_t, std::tuple_size_v<TileSums>> sums{};
  const auto cells = [&](std::size_t j) { return reinterpret_cast<const std::int16_t*>(starts[j]); };
  for (Index c = 0; c < bytes / 2; ++c) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < sums.size(); ++j)
      sums[j] += cells(j % kTileRows)[c] * cells(kTileRows + j / kTileRows)[c];
  }
  std::ranges::copy(sums, out.begin());
#endif
}

void differenceTile(const Starts& starts, Index bytes, TileSums& out) {
  sumTile<Lanes<double>>(starts, bytes, out, [](auto a, auto b) { return (a - b) * (a - b); });
}

/// Some rows of a table with any type of cell.
struct Side {
  const std::byte* data;
  Places places;
};

template <class Scalar>
[[gnu::noinline]] void sumTiles(Tile tile, Index bytes, Side rows, Side lines, std::span<Scalar* const> out,
                                double factor) {
  const Index size = std::ssize(rows.places);
  const Index count = std::ssize(lines.places);
  const Index longest = kRunLength * Index{sizeof(Scalar)};
  const Index runs = (bytes + longest - 1) / longest;
  const Index run = padded<std::byte>((bytes + runs - 1) / runs);
  Starts starts{};
  TileSums sums{};
  for (Index k = 0; k < count; ++k) std::fill_n(out[k], size, 0);
  for (Index from = 0; from < bytes; from += run) {
    // A ragged tile repeats its last point.
    const auto start = [&](const Side& side, Index i) {
      return side.data + side.places[std::min(i, std::ssize(side.places) - 1)] * bytes + from;
    };
    for (Index i = 0; i < size; i += kTileRows) {
      for (Index j = 0; j < kTileRows; ++j) starts[j] = start(rows, i + j);
      for (Index k = 0; k < count; k += kTileLines) {
        for (Index j = 0; j < kTileLines; ++j) starts[kTileRows + j] = start(lines, k + j);
        tile(starts, std::min(run, bytes - from), sums);
        for (Index line = 0; line < kTileLines && k + line < count; ++line) {
          Scalar* to = out[k + line] + i;
          for (Index j = 0; j < kTileRows && i + j < size; ++j)
            to[j] += static_cast<Scalar>(factor * sums[line * kTileRows + j]);
        }
      }
    }
  }
}

}  // namespace

RowTable<double> byRows(const double* x, Index rows, Index columns, Index stride) {
  RowTable<double> table(rows, padded<double>(columns));
  transpose(columns, rows, [=](Index c) { return x + c * stride; }, table.data(), table.cols());
  for (Index c = columns; c < table.cols(); ++c) {
    for (Index row = 0; row < rows; ++row) table(row, c) = 0;
  }
  return table;
}

template <class Cell, class Scalar>
void dotProducts(Chosen<Cell> rows, Chosen<Cell> lines, std::span<Scalar* const> out, double factor,
                 Sum sum) {
  const auto sideOf = [](const Chosen<Cell>& chosen) {
    return Side{reinterpret_cast<const std::byte*>(chosen.table.data()), chosen.places};
  };
  sumTiles(sum == Sum::OfProducts ? productTile<Cell> : differenceTile,
           rows.table.cols() * Index{sizeof(Cell)}, sideOf(rows), sideOf(lines), out, factor);
}

template void dotProducts(Chosen<double>, Chosen<double>, std::span<double* const>, double, Sum);
template void dotProducts(Chosen<float>, Chosen<float>, std::span<float* const>, double, Sum);
template void dotProducts(Chosen<std::int16_t>, Chosen<std::int16_t>, std::span<double* const>, double, Sum);
template void dotProducts(Chosen<std::int16_t>, Chosen<std::int16_t>, std::span<float* const>, double, Sum);

}  // namespace svm
