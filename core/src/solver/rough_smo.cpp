#include "solver/rough_smo.h"

#include <cmath>
#include <utility>

#include "solver/look_ahead.h"
#include "solver/work.h"

namespace svm {

void RoughSmo::Source::column(Index k, float* out) const {
  const float* whole = shared != nullptr ? shared->column(places[k], size()) : nullptr;
  if (whole == nullptr) return RoughPoints::column(k, out);
  if (everyPoint) {
    std::copy_n(whole, size(), out);
  } else {
    for (const Index place : places) *out++ = whole[place];
  }
}

void RoughSmo::Source::columns(const Indexes& chosen, std::span<float* const> out) const {
  if (shared != nullptr) shared->prefetch(gather(places, chosen));
  Indexes missing;
  std::vector<float*> rest;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    if (shared != nullptr && shared->has(places[chosen[k]])) {
      column(chosen[k], out[k]);
    } else {
      missing.push_back(chosen[k]);
      rest.push_back(out[k]);
    }
  }
  RoughPoints::columns(missing, rest);
}

Index RoughSmo::Source::batch(Index k) const {
  return shared != nullptr && shared->has(places[k]) ? 1 : RoughPoints::batch(k);
}

bool RoughSmo::suits(const WorkingSet& set, const RoughSum* shared) {
  const Points& points = set.points();
  // A polynomial gains only where its columns are shared.
  const bool polynomial = points.kernel()->series && shared != nullptr;
  return (polynomial || points.kernel()->gaussian) && RoughPoints::suit(points);
}

RoughSmo::RoughSmo(WorkingSet& set, RoughSum* shared, double bytes)
    : set_(set),
      columns_({RoughPoints(set.points()), shared, set.places()}, bytes),
      startBeta_(set.beta),
      arrays_(set.size(), 4),
      state_{&arrays_(0, 0), &arrays_(0, 1), &arrays_(0, 2), &arrays_(0, 3)} {
  for (int g = 0; g < set.groups(); ++g) {
    if (set.group(g).size > 0) levels_[g] = part(set.residual, set.group(g)).mean();
  }
  columns_.lookAhead(
      [this](Index k, Index count) { return likelyToMove(set_, state_.residual, columns_, k, count); });
  const Array diagonal = set.points().diagonal();
  for (Index k = 0; k < set.size(); ++k) {
    arrays_(k, 0) = static_cast<float>(set.residual[k] - levels_[set.groupOf(k)]);
    arrays_(k, 1) = static_cast<float>(set.rise[k]);
    arrays_(k, 2) = static_cast<float>(set.fall[k]);
    arrays_(k, 3) = static_cast<float>(diagonal[k]);
  }
}

void RoughSmo::solvePatch(int g, double gap, Budget& budget) {
  const Index steps = patch_.solve(set_, state_, g, columns_, gap);
  if (steps == 0) return;
  steps_ += steps;

  const Indexes& members = patch_.members();
  const Indexes moved =
      indexesWhere(patch_.size(), [&](Index k) { return patch_.beta[k] != set_.beta[members[k]]; });
  subtractColumns(state_.residual, set_.size(), std::ssize(moved), [&](Index i) {
    const Index v = members[moved[i]];
    const double change = patch_.beta[moved[i]] - set_.beta[v];
    path_ += std::abs(change);
    set_.set(v, patch_.beta[moved[i]]);
    state_.rise[v] = static_cast<float>(set_.rise[v]);
    state_.fall[v] = static_cast<float>(set_.fall[v]);
    return std::pair{columns_[v], static_cast<float>(change)};
  });
  // The residuals are rounded once for every four columns.
  recentSteps_ += std::ssize(moved) / 4 + 1;
  state_.fresh = state_.nearEnd = true;
  budget.spend(work::patch(set_.size(), steps, std::ssize(moved)));
}

std::optional<Pair> RoughSmo::step(double gap, Budget& budget) {
  const auto pair = movePair(set_, columns_, state_, gap);
  const Array& norms = set_.points().norms();
  if (pair) path_ += state_.step * (norms[(*pair)[0]] + norms[(*pair)[1]]);
  // Over-relaxation and patches both wait, since most early steps take a variable straight to its bound.
  if (++steps_ > set_.size()) state_.stretch = kStretch;
  if (pair && local_ && kVariablesPerPlainStep * steps_ > set_.size())
    solvePatch(set_.groupOf((*pair)[0]), gap, budget);
  budget.spend(work::roughSmoStep(set_.size()));
  constexpr Index kStepsPerBound = 64;
  if (++recentSteps_ >= kStepsPerBound) boundRecentError();
  return pair;
}

/// Each step rounds each residual once, in proportion to its size then. That size was at most the present
/// one, plus the most that the steps since the last call can have changed it.
void RoughSmo::boundRecentError() {
  const double size = largest<float>({0, set_.size()}, [residual = state_.residual](auto at) {
                        return magnitude(at(residual));
                      }).value;
  error_ +=
      kRoughRoundoff * static_cast<double>(recentSteps_ + 1) * (size + (path_ - boundedPath_) * largestNorm_);
  boundedPath_ = path_;
  recentSteps_ = 0;
}

void RoughSmo::commit() {
  boundRecentError();
  for (Index k = 0; k < set_.size(); ++k) set_.residual[k] = levels_[set_.groupOf(k)] + state_.residual[k];
  // A kernel value has both its points' shares of error, and a step's own arithmetic rounds five times.
  const double perValue = 2 * columns_.points().rounding(set_.points().reach()) + 5 * kRoughRoundoff;
  set_.recordError(path_ * perValue, error_);
}

bool RoughSmo::commitExactly(Budget& budget) {
  if (changes_.size() == 0) {
    changes_ = set_.beta - startBeta_;
    moved_ = nonZero(changes_);
    columns_.clear();
  }
  set_.propagateSome(moved_, changes_, budget);
  return moved_.empty();
}

}  // namespace svm
