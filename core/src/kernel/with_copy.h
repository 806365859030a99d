#pragma once

#include <algorithm>

#include "numeric.h"

namespace svm {

/// Calls `update(part, copy)` on short parts of `values`, so that the copy lives on the stack.
template <class Update>
void withCopy(Values values, const Update& update) {
  constexpr Index kPart = 256;
  for (Index start = 0; start < values.size(); start += kPart) {
    Values part(values.data() + start, std::min(kPart, values.size() - start));
    const Eigen::Array<double, Eigen::Dynamic, 1, 0, kPart> copy = part;
    update(part, copy);
  }
}

}  // namespace svm
