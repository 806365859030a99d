#include "solver/round.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svm {

Round::Round(const Points& points, const Variables& all, RoughSum* shared, Indexes members,
             const Settings& settings)
    : set_(points, all, std::move(members), settings.bytes),
      settings_(settings),
      crawl_(settings.crawl.value_or(Crawl{0, 0, set_.freeCount()})) {
  const bool rough = settings.gap > 1e-4 * settings.worst && settings.gap > 1e-12 && settings.worst < 1e12;
  const Index free = set_.freeCount();
  if (free < settings.pivotBelow && factorFits(static_cast<double>(free))) {
    method_.emplace<Pivoting>(set_);
  } else if (settings.start == Start::RoughSmo && rough && RoughSmo::suits(set_, shared)) {
    method_.emplace<RoughSmo>(set_, shared, settings.bytes);
  } else {
    method_.emplace<Smo>(set_);
  }
}

bool Round::step(Budget& budget) {
  bool going = true;
  while (going && budget.left()) {
    going = std::visit([&](auto& method) { return advance(method, budget); }, method_);
    budget.spend(set_.columns.takeWork());
  }
  if (!going) finish();
  return !going;
}

/// A round that goes on too long ends unfinished. The next starts from fresh residuals and a smaller set.
bool Round::stepSmo(auto& smo, Budget& budget) {
  const Index before = smo.steps();
  Budget own{0};
  pair_ = smo.step(settings_.gap, own);
  budget.spend(-own.work);
  crawl_.work -= own.work;
  crawl_.steps += smo.steps() - before;
  smoSteps_ += smo.steps() - before;
  return pair_ && smoSteps_ < 1000 + 20 * set_.size();
}

bool Round::advance(RoughSmo& smo, Budget& budget) {
  const bool going = stepSmo(smo, budget);
  budget.spend(smo.takeWork());
  const bool lostDigits = kRoughRoundoff * smo.path() > settings_.worst / 64;
  if (lostDigits || (going && pivotingPays())) {
    smo.commitExactly();
    if (!lostDigits || factorFits(static_cast<double>(set_.freeCount()))) {
      switchToPivoting();
    } else {
      method_.emplace<Smo>(set_);
    }
    return true;
  }
  if (!going) smo.commit();
  return going;
}

bool Round::advance(Smo& smo, Budget& budget) {
  const bool going = stepSmo(smo, budget);
  if (going && settings_.start != Start::SmoOnly && pivotingPays()) switchToPivoting();
  return going;
}

void Round::switchToPivoting() {
  settings_.pivotBelow = std::max(settings_.pivotBelow, 3 * set_.freeCount() + 16);
  method_.emplace<Pivoting>(set_);
}

bool Round::advance(Pivoting& pivoting, Budget& budget) {
  const double before = pivoting.basis().bytes();
  const Pivoting::Result result = pivoting.step(settings_.gap, budget);
  if (result == Pivoting::Result::Unbounded) ray_ = pivoting.ray();
  if (pivoting.basis().bytes() != before) set_.columns.limit(settings_.bytes - pivoting.basis().bytes());
  return ++pivotSteps_ < 100 + 10 * set_.size() && result == Pivoting::Result::Moved &&
         pivoting.basis().size() < settings_.pivotBelow + 16 &&
         factorFits(static_cast<double>(pivoting.basis().size()));
}

bool Round::factorFits(double rank) const {
  // Only pivoting can prove that no hard margin exists, so there it goes ahead whatever the cache.
  return 16 * rank * rank <= settings_.bytes || std::isinf(set_.upper[0] - set_.lower[0]);
}

bool Round::pivotingPays() {
  // Until most variables have had a turn, the free ones do not show how many there will be.
  if (smoSteps_ < nextReview_ || 2 * smoSteps_ < set_.size()) return false;
  nextReview_ = smoSteps_ + 32 + smoSteps_ / 16;
  const Index most = crawl_.steps > 8 * set_.size() ? 2 * crawl_.free + 48 : set_.size();
  const auto free = static_cast<double>(std::min(set_.freeCount(), most));
  const auto size = static_cast<double>(set_.size());
  const double pivot = 200 + 0.6 * size + free * (20 + 0.2 * size + 0.4 * free);
  return crawl_.work > pivot * (8 + 0.25 * free);
}

void Round::finish() {
  method_.emplace<std::monostate>();
  const double crumb = 1e-12 * set_.beta.abs().maxCoeff();
  const Array& norms = set_.points().norms();
  const double norm = norms.maxCoeff();
  const double largestTerm = (set_.beta.abs() * norms).maxCoeff();
  for (Index k = 0; k < set_.size(); ++k) {
    if (!set_.isFree(k)) continue;
    const double change = nearestBound(set_.beta[k], set_.lower[k], set_.upper[k]) - set_.beta[k];
    if (std::abs(change) > crumb) continue;
    // The move must not show in f: it is far inside the gap, or among the last digits of f's largest term.
    if (std::abs(change) * norms[k] > std::max(1e-3 * settings_.gap / norm, 1e-14 * largestTerm)) continue;
    set_.move(k, change);
    set_.recordError(std::abs(change) * norms[k]);
  }
  set_.columns.clear();
}

}  // namespace svm
