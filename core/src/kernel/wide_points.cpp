// The part of Points that decides whether they are wide, and then goes through their WideTable.

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/points.h"
#include "kernel/rough_points.h"

namespace svm {
namespace {

/// From this many columns on, storing a value pays for one model. The more models share it, the fewer are
/// enough, down to the second number.
constexpr double kLeastStored = 60;
constexpr Index kLeastShared = 12;
/// From this many on, batches from a WideTable beat single columns even where nothing is stored.
constexpr Index kLeastWide = 192;
/// A machine with no more rows than this is quicker in float64 alone.
constexpr Index kFewRows = 700;
/// Estimated nanoseconds to read a stored value.
constexpr double kReadCost = 0.4;

}  // namespace

bool Points::mayShare(const KernelFunction& kernel, Index dimension) {
  return kernel.bounded && kernel.argument != KernelFunction::Argument::Points && dimension >= kLeastShared;
}

void Points::share(const std::vector<Indexes>& classes, double bytes, double models, bool precise) {
  if (!mayShare(*kernel_, dimension_)) return;
  const double rows = size() * std::min(1.0, 2.0 / std::ssize(classes));  // Of a typical machine.
  const bool fits = sizeof(double) * rows * rows <= bytes;
  // Values that must make way for another pair's do not last until the next model.
  if (sizeof(double) * std::pow(size(), 2) > bytes) models = 1;
  if (dimension_ < kLeastWide && (!fits || dimension_ * std::sqrt(models) < kLeastStored)) return;
  table_ = std::make_shared<WideTable>(kernel_, x_, squaredNorms_, byDifferences());
  // Float32 takes half the time, but each model's rows near the margin must then be summed again in float64.
  // With few rows, or fewer than columns, those are most of them.
  const bool halves = models == 1 && !precise && !table_->onLattice() &&
                      rows > static_cast<double>(std::max(dimension_, kFewRows));
  const bool roughly = (halves || !fits) && dimension_ >= kLeastWide &&
                       (kernel_->gaussian || kernel_->series) && RoughPoints::suit(*this);
  table_->keep(roughly, classes, bytes);
  places_ = allIndexes(size());
  kept_ = roughly ? table_->roughGram->holdsAll() : table_->gram->holdsAll();
  x_ = Matrix();
}

Points Points::forMachine(const Indexes& rows) const {
  Points chosen = subset(rows);
  if (!table_) return chosen;
  chosen.kept_ =
      table_->gram ? table_->gram->makeRoom(chosen.places_) : table_->roughGram->makeRoom(chosen.places_);
  if (!chosen.kept_ && dimension_ < kLeastWide)
    chosen.x_ = std::exchange(chosen.table_, nullptr)->coordinates(chosen.places_);
  return chosen;
}

const Indexes& Points::blocks() const {
  if (blocks_.empty())
    blocks_ = table_->gram ? table_->gram->blocksOf(places_) : table_->roughGram->blocksOf(places_);
  return blocks_;
}

WideTable::Others Points::asOthers(Group rows) const {
  return {byRows(&x()(rows.start, 0), rows.size, dimension_, size()),
          squaredNorms_.segment(rows.start, rows.size), byDifferences()};
}

/// Points of another table must be consecutive.
void Points::wideColumns(const Points& other, const Indexes& chosen, std::span<double* const> out) const {
  if (other.table_ != table_) {
    table_->compute(places_, other.asOthers({chosen[0], std::ssize(chosen)}), out);
  } else if (stored()) {
    table_->gram->read(places_, blocks(), gather(other.places_, chosen), out);
  } else {
    table_->compute(places_, gather(other.places_, chosen), out);
  }
}

Index Points::batch(Index j) const {
  if (!table_ || (stored() && table_->gram->missing(blocks(), {&places_[j], 1}).empty())) return 1;
  return table_->batch(false);
}

bool Points::store(const Points& sources, Budget& budget) const {
  if (!stored()) return true;
  const Indexes missing = table_->gram->missing(blocks(), sources.places_);
  for (Places left = missing; !left.empty();) {
    if (!budget.left()) return false;
    const Places next = left.first(std::min<std::size_t>(left.size(), WideRows<double>::kBatch));
    table_->gram->fill(blocks(), next);
    budget.spend(cost() * static_cast<double>(size() * std::ssize(next)));
    left = left.subspan(next.size());
  }
  return true;
}

double Points::cost() const {
  return kernel_->cost +
         (table_ ? table_->cost(false) : kernel_->costPerColumn * static_cast<double>(dimension_));
}

double Points::cost(const Points& sources) const {
  const auto count = static_cast<double>(sources.size());
  if (!stored()) return count * cost();
  return count * kReadCost +
         static_cast<double>(table_->gram->missing(blocks(), sources.places_).size()) * cost();
}

}  // namespace svm
