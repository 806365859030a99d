#include "solver/round.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/thresholds.h"
#include "solver/work.h"

namespace svm {
namespace {

bool float32Reaches(const Round::Settings& settings) {
  return settings.gap > kFloat32Cut * settings.worst && settings.gap > 1 / kFloat32Range &&
         settings.worst < kFloat32Range;
}

}  // namespace

Round::Round(const Points& points, const Variables& all, RoughSum* shared, Indexes members,
             const Settings& settings, Round* last)
    : set_(points, all, std::move(members), settings.bytes),
      settings_(settings),
      effort_{0, 0, set_.freeCount()} {
  const Index free = effort_.free;
  if (last != nullptr && last->smoUnfinished_) effort_ = last->effort_;
  if (free < settings.pivotBelow && factorFits(free)) {
    method_.emplace<Pivoting>(
        set_, last != nullptr && settings.keepsFactor ? std::move(last->factor_) : std::nullopt);
  } else if (settings.start == Start::RoughSmo && float32Reaches(settings) && RoughSmo::suits(set_, shared)) {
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
  smoUnfinished_ = pair_.has_value();
  budget.spend(-own.work);
  effort_.work -= own.work;
  effort_.steps += smo.steps() - before;
  smoSteps_ += smo.steps() - before;
  return smoUnfinished_ && smoSteps_ < kLeastSmoSteps + kSmoStepsPerVariable * set_.size();
}

bool Round::advance(RoughSmo& smo, Budget& budget) {
  if (leavingFloat32_) {
    if (!smo.commitExactly(budget)) return true;
    if (factorFits(set_.freeCount())) {
      switchToPivoting();
    } else {
      method_.emplace<Smo>(set_);
    }
    return true;
  }
  const bool going = stepSmo(smo, budget);
  budget.spend(smo.takeWork());
  leavingFloat32_ =
      kRoughRoundoff * smo.path() > kFloat32Drift * settings_.worst || (going && pivotingPays());
  if (!going && !leavingFloat32_) smo.commit();
  return going || leavingFloat32_;
}

bool Round::advance(Smo& smo, Budget& budget) {
  const bool going = stepSmo(smo, budget);
  if (going && settings_.start != Start::SmoOnly && pivotingPays()) switchToPivoting();
  return going;
}

void Round::switchToPivoting() {
  smoUnfinished_ = false;
  settings_.pivotBelow = std::max(settings_.pivotBelow, kPivotGrowth * set_.freeCount() + kPivotLeeway);
  method_.emplace<Pivoting>(set_, std::nullopt);
}

bool Round::advance(Pivoting& pivoting, Budget& budget) {
  const Pivoting::Result result = pivoting.step(settings_.gap, budget);
  if (result == Pivoting::Result::Unbounded) ray_ = pivoting.ray();
  const Basis& basis = pivoting.basis();
  if (basis.capacity() != fitted_) {
    // The cache may shrink to make room for the factor, but keeps room for every member's column.
    fitted_ = basis.capacity();
    const double columnBytes = sizeof(double) * work::count(set_.size());
    const double needed = columnBytes * work::count(fitted_ + fitted_ / 4 + 2 * kMostListed);
    set_.columns.limit(
        std::max(settings_.bytes - basis.bytes(), std::min(needed, kPivotingBytes - basis.bytes())));
  }
  const bool mayGoOn = pivoting.pivots() < kLeastPivots + kPivotsPerVariable * set_.size() &&
                       basis.size() < settings_.pivotBelow + kPivotLeeway && factorFits(basis.size());
  return result == Pivoting::Result::Moved && (mayGoOn || !pivoting.settled());
}

bool Round::factorFits(Index rank) const {
  // Only pivoting can prove that no hard margin exists, so there it goes ahead whatever the memory.
  const double rows =
      kFactorRoom * work::count(rank) + work::count(std::min(set_.size(), kColumnsPerRank * rank));
  return sizeof(double) * rows * work::count(rank) <= std::max(settings_.bytes, kPivotingBytes) ||
         std::isinf(set_.upper[0] - set_.lower[0]);
}

bool Round::pivotingPays() {
  // Until half the variables have had a turn, the free ones do not show how many there will be.
  if (smoSteps_ < nextReview_ || 2 * smoSteps_ < set_.size()) return false;
  // Counting them is a pass over the set, so it is done ever more rarely.
  constexpr Index kStepsBetweenReviews = 32;
  constexpr Index kStepsPerFurtherStep = 16;
  nextReview_ = smoSteps_ + kStepsBetweenReviews + smoSteps_ / kStepsPerFurtherStep;
  const Index free = set_.freeCount();
  const bool crawling = effort_.steps > kCrawlingSteps * set_.size();
  const Index expected = crawling ? std::min(free, kCrawlGrowth * effort_.free + kCrawlLeeway) : free;
  const double ahead = crawling ? std::max(1.0, kCrawlsPerDigit * settings_.digitsLeft) : 1;
  return ahead * effort_.work > work::pivoting(set_.size(), expected) && factorFits(free);
}

void Round::finish() {
  if (auto* pivoting = std::get_if<Pivoting>(&method_)) factor_ = pivoting->takeFactor();
  method_.emplace<std::monostate>();
  set_.snapToBounds(settings_.gap);
  set_.columns.clear();
}

}  // namespace svm
