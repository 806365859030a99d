#pragma once

namespace svm {

/// Work that may still be done before returning, in estimated nanoseconds. It is counted, not timed,
/// so that a run is reproducible.
struct Budget {
  double work;

  void spend(double amount) { work -= amount; }
  [[nodiscard]] bool left() const { return work > 0; }
};

}  // namespace svm
