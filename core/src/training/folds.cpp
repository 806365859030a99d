#include "training/folds.h"

#include <cstdint>
#include <random>
#include <utility>

namespace svm {

Folds::Folds(const Dataset& data, const Options& options, Index count, std::optional<Space> whole,
             Predictor::Need need, Collect collect)
    : data_(data),
      collect_(std::move(collect)),
      need_(need),
      fixedScaling_(Space::fixesScaling(options)),
      foldOf_(data.x.rows()),
      errors_(Array::Zero(count)),
      shares_(Array::Zero(count)) {
  if (fixedScaling_) space_ = std::move(whole);
  // std::shuffle differs between standard libraries, and a seed must give the same folds everywhere.
  std::mt19937_64 random(static_cast<std::uint64_t>(static_cast<std::int64_t>(options.seed)));
  Index dealt = 0;
  for (Indexes rows : data.members) {
    for (std::size_t left = rows.size(); left > 0; --left) {
      std::swap(rows[left - 1], rows[random() % left]);
      foldOf_[rows[left - 1]] = dealt % count;
      ++shares_[dealt++ % count];
    }
  }
  shares_ /= static_cast<double>(dealt);
}

/// Each stage passes over all the data, so the caller gets a turn between them.
bool Folds::prepare(const Options& options, Budget& budget) {
  for (; !training_ || !space_; budget.spend(3 * static_cast<double>(data_.x.size()))) {
    if (!budget.left()) return false;
    if (!training_) {
      trainingRows_ = indexesWhere(data_.x.rows(), [&](Index row) { return foldOf_[row] != fold_; });
      heldOutRows_ = indexesWhere(data_.x.rows(), [&](Index row) { return foldOf_[row] == fold_; });
      training_ = data_.subset(trainingRows_);
    } else if (!frame_) {
      frame_ = Space::frameOf(fixedScaling_ ? data_ : *training_, options);
    } else {
      space_.emplace(*frame_, data_, options,
                     static_cast<double>(turns_ * (fixedScaling_ ? errors_.size() : 1)));
    }
  }
  return budget.left();
}

std::optional<Model> Folds::step(const Options& options, const Model* earlier, Budget& budget) {
  if (!predictor_) {
    if (!prepare(options, budget)) return std::nullopt;
    if (!fit_) fit_.emplace(*training_, options, space_->subset(trainingRows_), earlier);
    if (!fit_->step(budget)) return std::nullopt;
    model_ = fit_->take();
    fit_.reset();
    predictor_.emplace(model_, space_->points().subset(gather(trainingRows_, model_.support)),
                       std::ssize(heldOutRows_), need_);
    predicted_ = 0;
    errors_[fold_] = 0;
  }
  while (predicted_ < std::ssize(heldOutRows_)) {
    if (!budget.left()) return std::nullopt;
    predictSome(budget);
  }
  errors_[fold_] /= static_cast<double>(predicted_);
  predictor_.reset();
  return std::move(model_);
}

void Folds::predictSome(Budget& budget) {
  const Index count = std::min(predictor_->block(), std::ssize(heldOutRows_) - predicted_);
  const Indexes rows(heldOutRows_.begin() + predicted_, heldOutRows_.begin() + predicted_ + count);
  const Points targets = space_->points().subset(rows);
  if (collect_) {
    collect_(*predictor_, targets, rows);
  } else {
    errors_[fold_] += totalError(model_, predictor_->labels(targets), gather(data_.y, rows));
  }
  predicted_ += count;
  budget.spend(static_cast<double>(count) * predictor_->cost());
}

void Folds::abandon() {
  fit_.reset();
  predictor_.reset();
}

void Folds::next() {
  ++fold_;
  training_.reset();
  frame_.reset();
  if (!fixedScaling_) space_.reset();
}

bool Folds::run(const Options& options, const Model* earlier, Budget& budget) {
  while (fold_ < errors_.size() && step(options, earlier, budget)) next();
  return fold_ == errors_.size();
}

double Folds::progress() const {
  const double part = predictor_ ? 1 : fit_ ? fit_->progress() : 0;
  return (static_cast<double>(fold_) + part) / static_cast<double>(errors_.size());
}

}  // namespace svm
