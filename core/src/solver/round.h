#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "solver/pivoting.h"
#include "solver/rough_smo.h"
#include "solver/smo.h"
#include "solver/working_set.h"

namespace svm {

/// Solves the problem on one working set, with whichever method suits it.
///
/// SMO's steps are cheap, and few are needed while C is small or the Gaussian narrow. Once they have cost as
/// much as pivoting is likely to, pivoting takes over, so neither method is ever far off the better choice.
class Round {
 public:
  enum class Start : std::uint8_t { RoughSmo, Smo, SmoOnly };

  struct Settings {
    double worst;       ///< About how far the residuals are out of order.
    double gap;         ///< Stop when no two are further out of order than this.
    double digitsLeft;  ///< How many more times the whole solve must cut the worst to a tenth.
    double bytes;       ///< For the columns and the factor.
    Start start;
    /// With fewer free variables than this, pivoting goes first. With many more, it gives way again.
    Index pivotBelow;
    bool keepsFactor;  ///< Whether pivoting may go on with the last round's factor.
  };

  /// `shared` is the sum whose columns SMO may use, and `last` the round before. Either may be null.
  Round(const Points& points, const Variables& all, RoughSum* shared, Indexes members,
        const Settings& settings, Round* last);
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;
  ~Round() = default;

  /// Returns whether the round is over. The set's residuals are then up to date, and its columns freed.
  bool step(Budget& budget);

  [[nodiscard]] const WorkingSet& set() const { return set_; }
  /// What the next round's setting should be.
  [[nodiscard]] Index pivotBelow() const { return settings_.pivotBelow; }
  /// A change of the members' β along which the objective falls for ever, if one was found.
  [[nodiscard]] const Array& ray() const { return ray_; }
  /// The members that the latest SMO step moved, given once.
  std::optional<Pair> takePair() { return std::exchange(pair_, std::nullopt); }

 private:
  /// SMO's effort over consecutive rounds that it could not finish.
  struct Effort {
    Index steps;
    double work;
    Index free;  ///< Before it began.
  };

  static bool advance(std::monostate& /*none*/, Budget& /*budget*/) { return false; }
  bool advance(RoughSmo& smo, Budget& budget);
  bool advance(Smo& smo, Budget& budget);
  bool advance(Pivoting& pivoting, Budget& budget);
  bool stepSmo(auto& smo, Budget& budget);
  void switchToPivoting();
  bool pivotingPays();
  [[nodiscard]] bool factorFits(Index rank) const;
  void finish();

  WorkingSet set_;
  Settings settings_;
  Effort effort_;
  std::variant<std::monostate, RoughSmo, Smo, Pivoting> method_;
  std::optional<Pair> pair_;
  bool smoUnfinished_ = false;
  bool leavingFloat32_ = false;
  std::optional<Basis::Saved> factor_;  ///< For the next round.
  Array ray_;
  Index smoSteps_ = 0;
  Index nextReview_ = 0;
  Index fitted_ = -1;  ///< The factor's capacity when the columns were last given their room.
};

}  // namespace svm
