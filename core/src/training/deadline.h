#pragma once

#include <algorithm>
#include <chrono>
#include <string>

#include "budget.h"
#include "svm/error.h"
#include "svm/options.h"

namespace svm {

/// Runs work in slices, so that a caller's time limit is noticed soon after it passes.
class Deadline {
 public:
  explicit Deadline(double milliseconds) : limit_(milliseconds) {
    if (limit_ < kInfinity) start_ = std::chrono::steady_clock::now();
  }

  [[nodiscard]] bool passed() const {
    return limit_ < kInfinity &&
           std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count() >=
               limit_;
  }

  /// The error for work that has no partial result to give. `goal` completes "timeLimit passed before …".
  [[nodiscard]] Error error(const std::string& goal) const {
    return Error(ErrorCode::TimeLimit, "timeLimit passed before " + goal + ".")
        .about("timeLimit", limit_)
        .advising({{Remedy::Action::Raise, "timeLimit"}});
  }

  /// Calls `step(budget)` until it returns true, `work` is spent or the time is up. Returns its last answer.
  template <class Step>
  [[nodiscard]] bool run(double work, const Step& step) const {
    constexpr double kSlice = 2e5;
    while (work > 0 && !passed()) {
      const double slice = std::min(work, kSlice);
      Budget budget{slice};
      if (step(budget)) return true;
      work -= slice - budget.work;
    }
    return false;
  }

 private:
  double limit_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace svm
