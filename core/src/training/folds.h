#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "checks.h"
#include "model/predictor.h"
#include "training/fit.h"

namespace svm {

/// `options.cross`, or else 10, or as many as there are rows.
inline Index foldCount(const Options& options, Index rows) {
  require(rows >= 2, "The number of rows", static_cast<double>(rows), "at least 2 to cross-validate");
  return options.cross > 0 ? static_cast<Index>(options.cross) : std::min<Index>(10, rows);
}

/// Goes through the folds, which are seeded and stratified. For each, it trains on the other rows and
/// predicts the fold's own.
///
/// Each fold is scaled by its training rows alone. Where the options fix the scaling instead, all folds share
/// one Space.
class Folds {
 public:
  /// Receives some held-out rows, as points and by their numbers, with what predicts them.
  using Collect = std::function<void(const Predictor&, const Points& targets, const Indexes& rows)>;

  /// Without `collect`, it measures `errors`. `whole` is the Space of all rows, if that exists already.
  Folds(const Dataset& data, const Options& options, Index count, std::optional<Space> whole = {},
        Predictor::Need need = Predictor::Need::Labels, Collect collect = {});
  Folds(const Folds&) = delete;
  Folds& operator=(const Folds&) = delete;
  ~Folds() = default;

  /// Works on the present fold, starting from `earlier` unless that is null, and gives its model once it has
  /// finished. The next call starts that fold again, and may have other options for the same kernel.
  std::optional<Model> step(const Options& options, const Model* earlier, Budget& budget);
  /// Says how many times each fold will be trained.
  void expectTurns(Index turns) { turns_ = turns; }
  /// Forgets the work of a `step` that has thrown.
  void abandon();
  void next();
  /// Works on every fold in turn. Returns whether it has finished.
  bool run(const Options& options, const Model* earlier, Budget& budget);

  [[nodiscard]] Index fold() const { return fold_; }
  [[nodiscard]] double progress() const;
  /// The share of each fold's rows that was predicted wrongly, or their mean squared error.
  [[nodiscard]] const Array& errors() const { return errors_; }
  /// Each fold's share of the rows.
  [[nodiscard]] const Array& shares() const { return shares_; }

 private:
  bool prepare(const Options& options, Budget& budget);
  void predictSome(Budget& budget);

  const Dataset& data_;
  Collect collect_;
  Predictor::Need need_;
  bool fixedScaling_;
  Indexes foldOf_;
  Array errors_;
  Array shares_;

  Index turns_ = 1;
  Index fold_ = 0;
  Indexes trainingRows_;
  Indexes heldOutRows_;
  std::optional<Dataset> training_;
  std::optional<Model> frame_;
  std::optional<Space> space_;  ///< Of all rows.

  std::optional<Fit> fit_;
  Model model_;
  std::optional<Predictor> predictor_;
  Index predicted_ = 0;
};

}  // namespace svm
