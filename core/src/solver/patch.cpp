#include "solver/patch.h"

#include <algorithm>
#include <cmath>

namespace svm {

/// A variable scores its kernel value with the nearer centre, or 0 if it is far from violating.
void Patch::score(const SmoState<float>& state, Group group, std::array<const float*, 2> centres,
                  double level, double width) {
  scores_.resize(group.size);
  const Index start = group.start;
  forEach<float>({0, group.size},
                 [residual = state.residual + start, rise = state.rise + start, fall = state.fall + start,
                  a = centres[0] + start, b = centres[1] + start, middle = static_cast<float>(level),
                  least = static_cast<float>(-kNearShare * width), scores = scores_.data()](auto at) {
                   const Lanes<float> excess =
                       greater(at(residual) - middle + at(rise), middle - at(residual) - at(fall));
                   at.store(scores, excess > least ? greater(at(a), at(b)) : Lanes<float>{});
                 });
}

/// Counting is a quick pass, so bisection beats a partial sort. It halves the range of log distance.
void Patch::findThreshold() {
  constexpr int kAttempts = 10;
  // Kernel values of the farthest and the nearest neighbours worth telling apart.
  float low = 1e-12F;
  float high = 0.999F;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Lanes<float> counts{};
    forEach<float>({0, scores_.size()}, [&counts, scores = scores_.data(), threshold = threshold_](auto at) {
      counts += at.once(at(scores) > threshold ? splat(1.0F) : Lanes<float>{});
    });
    const auto count = static_cast<Index>(total(counts));
    if (4 * std::abs(count - kWanted) <= kWanted) return;
    (count > kWanted ? low : high) = threshold_;
    threshold_ = std::exp(-std::sqrt(std::log(low) * std::log(high)));
  }
}

void Patch::take(const Variables& set, const SmoState<float>& state, Index start) {
  findThreshold();
  members_ = indexesWhere(scores_.size(), [scores = scores_.data(), threshold = threshold_](Index k) {
    return scores[k] > threshold;
  });
  split = std::min(std::ssize(members_), kMost);
  members_.resize(split);
  for (Array* array : {&beta, &lower, &upper, &rise, &fall}) array->resize(split);
  arrays_.resize(kMost, 4);
  kernel_.resize(kMost, kMost);
  for (Index k = 0; k < split; ++k) {
    const Index v = members_[k] += start;
    beta[k] = set.beta[v];
    lower[k] = set.lower[v];
    upper[k] = set.upper[v];
    arrays_(k, 0) = state.residual[v];
    arrays_(k, 1) = state.rise[v];
    arrays_(k, 2) = state.fall[v];
    arrays_(k, 3) = state.diagonal[v];
  }
  known_.fill(false);
}

const float* Patch::pick(Index k, const float* whole) {
  known_[k] = true;
  std::ranges::transform(members_, &kernel_(0, k), [whole](Index v) { return whole[v]; });
  return &kernel_(0, k);
}

}  // namespace svm
