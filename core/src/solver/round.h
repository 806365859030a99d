#pragma once

#include <array>
#include <optional>

#include "solver/pivoting.h"
#include "solver/smo.h"
#include "solver/working_set.h"

namespace svm {

/// Solves the problem on one working set, with whichever method suits it.
///
/// SMO's steps are cheap, and few are needed while C is small or the Gaussian narrow. Once they have cost as
/// much as pivoting is likely to, pivoting takes over, so neither method is ever far off the better choice.
class Round {
 public:
  struct Settings {
    double gap;    ///< Stop when no two residuals are further out of order than this.
    double bytes;  ///< For the columns and the factor.
    bool smoOnly;
    bool pivotFirst;
  };

  Round(const Points& points, const Variables& all, Indexes members, const Settings& settings,
        Round* previous);
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;
  ~Round() = default;

  /// Returns whether the round is over.
  bool step(Budget& budget);

  [[nodiscard]] const WorkingSet& set() const { return set_; }
  [[nodiscard]] bool pivoted() const { return pivoting_.has_value(); }
  /// A change of the members' β along which the objective falls for ever, if one was found.
  [[nodiscard]] const Array& ray() const { return ray_; }
  /// The members that the latest SMO step moved.
  [[nodiscard]] const std::optional<std::array<Index, 2>>& pair() const { return pair_; }

 private:
  bool smoStep(Budget& budget);
  bool pivotStep(Budget& budget);
  [[nodiscard]] bool pivotingPays() const;
  [[nodiscard]] bool factorFits(double rank) const;
  void snapToBounds();

  WorkingSet set_;
  Settings settings_;
  std::optional<Smo> smo_;
  std::optional<Pivoting> pivoting_;
  std::optional<std::array<Index, 2>> pair_;
  Array ray_;
  Index smoSteps_ = 0;
  Index pivotSteps_ = 0;
};

}  // namespace svm
