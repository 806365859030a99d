#pragma once

#include <algorithm>

#include "solver/problem.h"

namespace svm {

struct Largest {
  double value = -std::numeric_limits<double>::infinity();
  Index index = -1;  ///< −1 where every value is −∞.
};

/// The first greatest value of an expression within a group. Whole blocks are reduced without branches, and
/// only the winning block is searched.
template <class Derived>
Largest largest(const Eigen::ArrayBase<Derived>& values, Group group) {
  constexpr Index kBlock = 16;
  const Index end = group.start + group.size;
  Largest best;
  const auto search = [&](Index from, Index to) {
    for (Index k = from; k < to; ++k) {
      const double value = values.derived().coeff(k);
      if (value > best.value) best = {value, k};
    }
  };

  Largest block;
  Index start = group.start;
  for (; start + kBlock <= end; start += kBlock) {
    const double value = values.template segment<kBlock>(start).maxCoeff();
    if (value > block.value) block = {value, start};
  }
  if (block.index >= 0) search(block.index, block.index + kBlock);
  search(start, end);
  return best;
}

}  // namespace svm
