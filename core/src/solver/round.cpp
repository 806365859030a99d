#include "solver/round.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svm {

Round::Round(const Points& points, const Variables& all, Indexes members, const Settings& settings)
    : set_(points, all, std::move(members), settings.bytes),
      settings_(settings),
      crawl_(settings.crawl.value_or(Crawl{0, set_.freeCount()})) {
  const bool rough = std::holds_alternative<Radial>(points.kernel()) && RoughPoints::suit(points) &&
                     settings.gap > 1e-4 * settings.worst && settings.gap > 1e-12 && settings.worst < 1e12;
  const Index free = set_.freeCount();
  if (free < settings.pivotBelow && factorFits(static_cast<double>(free))) {
    method_.emplace<Pivoting>(set_);
  } else if (settings.start == Start::RoughSmo && rough) {
    method_.emplace<RoughSmo>(set_, settings.bytes);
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

bool Round::advance(RoughSmo& smo, Budget& budget) {
  pair_ = smo.step(settings_.gap, budget);
  const bool going = countSmoStep();
  const bool lostDigits = kRoughRoundoff * smo.path() > settings_.worst / 64;
  if (lostDigits || (going && pivotingPays(0.6))) {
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
  pair_ = smo.step(settings_.gap, budget);
  const bool going = countSmoStep();
  if (going && settings_.start != Start::SmoOnly && pivotingPays(1.2)) switchToPivoting();
  return going;
}

void Round::switchToPivoting() {
  settings_.pivotBelow = std::max(settings_.pivotBelow, 3 * set_.freeCount() + 16);
  method_.emplace<Pivoting>(set_);
}

// A round that goes on too long ends unfinished. The next starts from fresh residuals and a smaller set.

bool Round::countSmoStep() {
  ++crawl_.steps;
  return pair_ && ++smoSteps_ < 1000 + 20 * set_.size();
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

/// `smoCost` is the nanoseconds that a step of SMO takes for each member.
bool Round::pivotingPays(double smoCost) const {
  // Until most variables have had a turn, the free ones do not show how many there will be.
  if (smoSteps_ % 32 != 0 || 2 * smoSteps_ < set_.size()) return false;
  const Index most = crawl_.steps > 8 * set_.size() ? 2 * crawl_.free + 48 : set_.size();
  const auto free = static_cast<double>(std::min(set_.freeCount(), most));
  const auto size = static_cast<double>(set_.size());
  const double spent = static_cast<double>(crawl_.steps) * (60 + smoCost * size);
  const double pivot = 200 + 0.6 * size + free * (20 + 0.2 * size + 0.4 * free);
  return spent > pivot * (8 + 0.4 * free);
}

void Round::finish() {
  method_.emplace<std::monostate>();
  // A variable that only rounding keeps off its bound would count as free, and would then fix the bias.
  const double crumb = 1e-12 * set_.beta.abs().maxCoeff();
  const Array& norms = set_.points().norms();
  const double norm = norms.maxCoeff();
  const double largestTerm = (set_.beta.abs() * norms).maxCoeff();
  for (Index k = 0; k < set_.size(); ++k) {
    if (!set_.isFree(k) || (set_.room(k, 1) > crumb && set_.room(k, -1) > crumb)) continue;
    const double change = set_.room(k, 1) < set_.room(k, -1) ? set_.room(k, 1) : -set_.room(k, -1);
    // The move must not show in f: it is far inside the gap, or among the last digits of f's largest term.
    if (std::abs(change) * norms[k] > std::max(1e-3 * settings_.gap / norm, 1e-14 * largestTerm)) continue;
    set_.move(k, change);
    set_.recordError(std::abs(change) * norms[k]);
  }
  set_.columns.clear();
}

}  // namespace svm
