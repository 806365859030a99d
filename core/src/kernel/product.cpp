#include "kernel/product.h"

#include <algorithm>
#include <array>

namespace svm {
namespace {

/// Four columns of the product, `Height` rows at a time.
template <int Height, class Scalar>
[[gnu::flatten]] void fourColumns(Panel<const Scalar> a, Panel<const Scalar> b, Panel<Scalar> out,
                                  Index first) {
  using Tile = Eigen::Array<Scalar, Height, 1>;
  for (Index start = 0; start < a.rows; start += Height) {
    const Index row = std::min(start, a.rows - Height);  // The last tile overlaps the one before.
    std::array<Tile, 4> sums;
    sums.fill(Tile::Zero());
    const Scalar* left = a.data + row;
    const Scalar* right = b.data + first;
    for (Index k = 0; k < a.columns; ++k, left += a.stride, right += b.stride) {
      const Tile entries = Eigen::Map<const Tile>(left);
      for (int j = 0; j < 4; ++j) sums[j] += entries * right[j];
    }
    for (int j = 0; j < 4; ++j) Eigen::Map<Tile>(out.data + (first + j) * out.stride + row) = sums[j];
  }
}

/// One column of the product. Returns the next column's factors.
template <int Height, class Scalar, class Factor>
[[gnu::flatten]] const Factor* oneColumn(Panel<const Scalar> a, const Factor* factors, Scalar* out) {
  using Tile = Eigen::Array<Scalar, Height, 1>;
  const Factor* next = factors;
  for (Index start = 0; start < a.rows; start += Height) {
    const Index row = std::min(start, a.rows - Height);
    Tile sum = Tile::Zero();
    for (next = factors; next->column >= 0; ++next) {
      sum += Eigen::Map<const Tile>(a.data + row + next->column * a.stride) * next->value;
    }
    Eigen::Map<Tile>(out + row) = sum;
  }
  return next + 1;
}

}  // namespace

template <class Scalar>
void Multiplier<Scalar>::apply(Panel<const Scalar> a, Panel<Scalar> out) const {
  constexpr int kPacket = Eigen::internal::packet_traits<Scalar>::size;
  for (Index column = 0; column < dense_; column += 4) {
    (a.rows >= 2 * kPacket ? fourColumns<2 * kPacket, Scalar>
                           : fourColumns<1, Scalar>)(a, b_, out, std::min(column, dense_ - 4));
  }
  const auto rest = a.rows >= 8 * kPacket   ? oneColumn<8 * kPacket, Scalar, Factor>
                    : a.rows >= 2 * kPacket ? oneColumn<2 * kPacket, Scalar, Factor>
                                            : oneColumn<1, Scalar, Factor>;
  const Factor* factors = factors_.data();
  for (Index column = dense_; column < b_.rows; ++column)
    factors = rest(a, factors, out.data + column * out.stride);
}

template void Multiplier<float>::apply(Panel<const float>, Panel<float>) const;
template void Multiplier<double>::apply(Panel<const double>, Panel<double>) const;

}  // namespace svm
