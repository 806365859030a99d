#pragma once

#include <algorithm>
#include <array>

#include "lanes.h"

namespace svm {

/// to[c·stride + i] = line(i)[c], for `count` lines of this `length`. Eigen's own transposition of a large
/// matrix misses the cache at every entry, so this goes four lines at a time, in blocks.
template <class LineOf>
void transpose(Index count, Index length, const LineOf& line, double* to, Index stride) {
  using Two = At<double, true, sizeof(TwoValues)>;
  constexpr Index kBlock = 64;
  const Index lines = count / 4 * 4;
  const Index even = length / 2 * 2;
  for (Index start = 0; start < even; start += kBlock) {
    const Index end = std::min(even, start + kBlock);
    for (Index i = 0; i < lines; i += 4) {
      const std::array from{line(i), line(i + 1), line(i + 2), line(i + 3)};
      double* next = to + start * stride + i;
      for (Index c = start; c < end; c += 2, next += 2 * stride) {
        for (int k = 0; k < 4; k += 2) {
          const TwoValues a = Two{c}(from[k]);
          const TwoValues b = Two{c}(from[k + 1]);
          Two{k}.store(next, TwoValues{a[0], b[0]});
          Two{k}.store(next + stride, TwoValues{a[1], b[1]});
        }
      }
    }
    for (Index i = lines; i < count; ++i) {
      const double* from = line(i);
      for (Index c = start; c < end; ++c) to[c * stride + i] = from[c];
    }
  }
  for (Index i = 0; i < count && even < length; ++i) to[even * stride + i] = line(i)[even];
}

}  // namespace svm
