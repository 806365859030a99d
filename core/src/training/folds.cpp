#include "training/folds.h"

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>

namespace svm {

Folds::Folds(const Dataset& data, Options options, Index count, Start start, Visit visit)
    : data_(data),
      options_(std::move(options)),
      count_(count),
      start_(std::move(start)),
      visit_(std::move(visit)),
      foldOf_(data.x.rows()) {
  // std::shuffle differs between standard libraries, and a seed must give the same folds everywhere.
  std::mt19937_64 random(static_cast<std::uint64_t>(static_cast<std::int64_t>(options_.seed)));
  Index dealt = 0;
  for (Indexes rows : data.members) {
    for (std::size_t left = rows.size(); left > 0; --left) {
      std::swap(rows[left - 1], rows[random() % left]);
      foldOf_[rows[left - 1]] = dealt++ % count;
    }
  }
}

Dataset Folds::rows(bool heldOut) const {
  return data_.subset(
      indexesWhere(data_.x.rows(), [&](Index row) { return (foldOf_[row] == fold_) == heldOut; }));
}

bool Folds::step(Budget& budget) {
  while (fold_ < count_ && budget.left()) {
    if (!fit_) {
      training_ = rows(false);
      fit_.emplace(training_, options_, start_(fold_));
    }
    if (!fit_->step(budget)) break;
    Model model = fit_->model();
    fit_.reset();
    const Dataset heldOut = rows(true);
    budget.spend(static_cast<double>(heldOut.x.size()) * static_cast<double>(model.support.size()) / 4);
    visit_(fold_++, std::move(model), heldOut);
  }
  return fold_ == count_;
}

double Folds::progress() const {
  return (static_cast<double>(fold_) + (fit_ ? fit_->progress() : 0)) / static_cast<double>(count_);
}

}  // namespace svm
