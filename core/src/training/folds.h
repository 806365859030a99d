#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "checks.h"
#include "numeric.h"
#include "training/fit.h"

namespace svm {

/// `options.cross`, or else 10, or as many as there are rows.
inline Index foldCount(const Options& options, Index rows) {
  require(rows >= 2, "The number of rows", static_cast<double>(rows), "at least 2 to cross-validate");
  return options.cross > 0 ? static_cast<Index>(options.cross) : std::min<Index>(10, rows);
}

/// Trains one model for each fold, on the rows outside it. The folds are seeded and stratified.
class Folds {
 public:
  /// Receives each fold's number, its model and the rows that were held out of it.
  using Visit = std::function<void(Index fold, Model model, const Dataset& heldOut)>;
  /// Gives a model to start a fold from, or null.
  using Start = std::function<const Model*(Index fold)>;

  Folds(const Dataset& data, Options options, Index count, Start start, Visit visit);
  Folds(const Folds&) = delete;
  Folds& operator=(const Folds&) = delete;
  ~Folds() = default;

  /// Returns whether it has finished.
  bool step(Budget& budget);
  [[nodiscard]] double progress() const;
  /// The rows that are held out of one fold, ascending.
  [[nodiscard]] Indexes members(Index fold) const {
    return indexesWhere(std::ssize(foldOf_), [&](Index row) { return foldOf_[row] == fold; });
  }

 private:
  [[nodiscard]] Dataset rows(bool heldOut) const;

  const Dataset& data_;
  Options options_;
  Index count_;
  Start start_;
  Visit visit_;
  Indexes foldOf_;

  Index fold_ = 0;
  Dataset training_;
  std::optional<Fit> fit_;
};

}  // namespace svm
