#pragma once

#include <algorithm>
#include <array>

#include "svm/matrix.h"

namespace svm {

/// to[c·count + i] = line(i)[c], for `count` lines of this `length`. Eigen's own transposition of a large
/// matrix misses the cache at every entry, so this goes four lines at a time, in blocks.
template <class LineOf>
void transpose(Index count, Index length, const LineOf& line, double* to) {
  constexpr Index kBlock = 64;
  for (Index start = 0; start < length; start += kBlock) {
    const Index end = std::min(length, start + kBlock);
    Index i = 0;
    for (; i + 4 <= count; i += 4) {
      const std::array from{line(i), line(i + 1), line(i + 2), line(i + 3)};
      double* next = to + start * count + i;
      for (Index c = start; c < end; ++c, next += count) {
        next[0] = from[0][c];
        next[1] = from[1][c];
        next[2] = from[2][c];
        next[3] = from[3][c];
      }
    }
    for (; i < count; ++i) {
      const double* from = line(i);
      for (Index c = start; c < end; ++c) to[c * count + i] = from[c];
    }
  }
}

}  // namespace svm
