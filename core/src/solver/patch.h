#pragma once

#include <algorithm>
#include <array>

#include "solver/pair.h"
#include "solver/thresholds.h"

namespace svm {

/// A few dozen variables of a large set, on which SMO runs by itself.
///
/// SMO crawls because close points can trade their α at almost no cost. So its steps stay in one
/// neighbourhood, and the rest of the set's residuals are updated only once, at the end.
class Patch : public Variables {
 public:
  /// Copies the variables of group g that are near its two worst violators, and solves for them. Returns how
  /// many steps that took. `state` and `columns` are the set's.
  template <class Columns>
  Index solve(const Variables& set, const SmoState<float>& state, int g, Columns& columns, double gap) {
    const Largest top = state.risers[g];
    const Largest bottom = largest<float>(set.group(g), [residual = state.residual, fall = state.fall](
                                                            auto at) { return -(at(residual) + at(fall)); });
    const double width = top.value + bottom.value;
    if (!(width > gap)) return 0;
    score(state, set.group(g), {columns[top.index], columns[bottom.index]}, top.value - width / 2, width);
    take(set, state, set.group(g).start);

    struct {
      Patch& patch;
      Columns& whole;
      const float* operator[](Index k) const {
        return patch.known_[k] ? &patch.kernel_(0, k) : patch.pick(k, whole[patch.members_[k]]);
      }
    } own{*this, columns};
    SmoState<float> local{&arrays_(0, 0), &arrays_(0, 1), &arrays_(0, 2), &arrays_(0, 3), kPatchStretch};
    Index steps = 0;
    const double ownGap = std::max(kInsideGap * gap, kCut * width);
    while (steps < kStepsPerVariable * size() && movePair(*this, own, local, ownGap)) ++steps;
    return steps;
  }

  [[nodiscard]] const Indexes& members() const { return members_; }

 private:
  /// The size at which a patch's kernel matrix stays in the processor's nearest cache.
  static constexpr Index kWanted = 80;
  static constexpr Index kMost = 2 * kWanted;
  /// A patch cuts its width to this part, or to just inside the round's gap, in at most this many steps.
  static constexpr double kCut = 1.0 / 16;
  static constexpr double kInsideGap = 0.9;
  static constexpr Index kStepsPerVariable = 8;
  /// A variable may join if it is within this part of the width of violating.
  static constexpr double kNearShare = 0.25;

  void score(const SmoState<float>& state, Group group, std::array<const float*, 2> centres, double level,
             double width);
  void findThreshold();
  void take(const Variables& set, const SmoState<float>& state, Index start);
  const float* pick(Index k, const float* whole);

  Eigen::ArrayXf scores_;
  Indexes members_;
  Eigen::ArrayX4f arrays_;
  Eigen::ArrayXXf kernel_;
  std::array<bool, kMost> known_{};
  float threshold_ = 0.1F;  ///< Where the last search ended, and the next begins.
};

}  // namespace svm
