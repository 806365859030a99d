#include "kernel/product.h"

#include <algorithm>
#include <array>

namespace svm {
namespace {

/// Columns `first` to `first + Width` of the product, `Height` rows at a time.
template <int Height, int Width, class Scalar>
[[gnu::flatten]] void strip(Panel<const Scalar> a, Panel<const Scalar> b, Panel<Scalar> out, Index first) {
  using Tile = Eigen::Array<Scalar, Height, 1>;
  for (Index start = 0; start < a.rows; start += Height) {
    const Index row = std::min(start, a.rows - Height);  // The last tile overlaps the one before.
    std::array<Tile, Width> sums;
    sums.fill(Tile::Zero());
    const Scalar* left = a.data + row;
    const Scalar* right = b.data + first;
    for (Index k = 0; k < a.columns; ++k, left += a.stride, right += b.stride) {
      const Tile entries = Eigen::Map<const Tile>(left);
      for (int j = 0; j < Width; ++j) sums[j] += entries * right[j];
    }
    for (int j = 0; j < Width; ++j) Eigen::Map<Tile>(out.data + (first + j) * out.stride + row) = sums[j];
  }
}

}  // namespace

template <class Scalar>
void multiply(Panel<const Scalar> a, Panel<const Scalar> b, Panel<Scalar> out) {
  constexpr int kPacket = Eigen::internal::packet_traits<Scalar>::size;
  Index column = 0;
  if (a.rows >= 2 * kPacket) {
    for (; column + 4 <= b.rows; column += 4) strip<2 * kPacket, 4>(a, b, out, column);
  }
  for (; column < b.rows; ++column) {
    if (a.rows >= 8 * kPacket) {
      strip<8 * kPacket, 1>(a, b, out, column);
    } else {
      strip<1, 1>(a, b, out, column);
    }
  }
}

template void multiply(Panel<const float>, Panel<const float>, Panel<float>);
template void multiply(Panel<const double>, Panel<const double>, Panel<double>);

}  // namespace svm
