#include "solver/round.h"

#include <utility>

namespace svm {

Round::Round(const Points& points, const Variables& all, Indexes members, const Settings& settings,
             Round* previous)
    : set_(points, all, std::move(members), settings.bytes, previous != nullptr ? &previous->set_ : nullptr),
      settings_(settings) {
  if (settings.pivotFirst && !settings.smoOnly && factorFits(static_cast<double>(set_.freeCount()))) {
    pivoting_.emplace(set_);
  }
}

bool Round::step(Budget& budget) {
  bool going = true;
  while (going && budget.left()) {
    going = pivoting_ ? pivotStep(budget) : smoStep(budget);
    budget.spend(set_.takeWork());
  }
  if (!going) snapToBounds();
  return !going;
}

// A round that goes on too long ends unfinished. The next starts from fresh residuals and a smaller set.

bool Round::smoStep(Budget& budget) {
  if (!smo_) smo_.emplace(set_);
  pair_ = smo_->step(settings_.gap);
  budget.spend(40 + static_cast<double>(set_.size()));
  if (!pair_) return false;
  ++smoSteps_;
  if (smoSteps_ % 16 == 0 && !settings_.smoOnly && pivotingPays()) pivoting_.emplace(set_);
  return smoSteps_ < 1000 + 20 * set_.size();
}

bool Round::pivotStep(Budget& budget) {
  const double before = pivoting_->basis().bytes();
  const Pivoting::Result result = pivoting_->step(settings_.gap, budget);
  if (result == Pivoting::Result::Unbounded) ray_ = pivoting_->ray();
  if (pivoting_->basis().bytes() != before) set_.limitCache(settings_.bytes - pivoting_->basis().bytes());
  return result == Pivoting::Result::Moved && ++pivotSteps_ < 100 + 10 * set_.size() &&
         factorFits(static_cast<double>(pivoting_->basis().size()));
}

bool Round::factorFits(double rank) const {
  // Only pivoting can prove that no hard margin exists, so there it goes ahead whatever the cache.
  return 16 * rank * rank <= settings_.bytes || std::isinf(set_.upper[0] - set_.lower[0]);
}

bool Round::pivotingPays() const {
  const auto free = static_cast<double>(set_.freeCount());
  const auto size = static_cast<double>(set_.size());
  const double spent = static_cast<double>(smoSteps_) * (40 + size);
  const double pivot = 200 + 0.4 * size + 0.15 * free * (size + 2 * free);
  return spent > pivot * (10 + 0.5 * free) && factorFits(1.2 * free);
}

/// A variable that only rounding keeps off its bound would count as free, and would then fix the bias.
void Round::snapToBounds() {
  const double crumb = 1e-12 * set_.beta.abs().maxCoeff();
  const double norm = set_.points().norms().maxCoeff();
  for (Index k = 0; k < set_.size(); ++k) {
    if (!set_.isFree(k)) continue;
    const double change = set_.room(k, 1) < set_.room(k, -1) ? set_.room(k, 1) : -set_.room(k, -1);
    if (std::abs(change) > crumb || std::abs(change) * norm * norm > 1e-3 * settings_.gap) continue;
    set_.move(k, change);
    set_.propagate({k}, Array::Constant(1, change));
  }
}

}  // namespace svm
