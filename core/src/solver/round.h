#pragma once

#include <cstdint>
#include <optional>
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

  /// SMO's effort over consecutive rounds that it could not finish.
  struct Crawl {
    Index steps;
    double work;
    Index free;  ///< Before it began. A crawling SMO leaves far more variables free than will stay so.
  };

  struct Settings {
    double worst;  ///< About how far the residuals are out of order.
    double gap;    ///< Stop when no two are further out of order than this.
    double bytes;  ///< For the columns and the factor.
    Start start;
    /// With fewer free variables than this, pivoting goes first. With many more, it gives way again.
    Index pivotBelow;
    std::optional<Crawl> crawl;
  };

  /// `shared` is the sum whose columns SMO may use, or null.
  Round(const Points& points, const Variables& all, RoughSum* shared, Indexes members,
        const Settings& settings);
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;
  ~Round() = default;

  /// Returns whether the round is over. The set's residuals are then up to date, and its columns freed.
  bool step(Budget& budget);

  [[nodiscard]] const WorkingSet& set() const { return set_; }
  /// What the next round's setting should be.
  [[nodiscard]] Index pivotBelow() const { return settings_.pivotBelow; }
  /// Where SMO was still at work when the round ended.
  [[nodiscard]] std::optional<Crawl> crawl() const {
    return pair_ && pivotSteps_ == 0 ? std::optional(crawl_) : std::nullopt;
  }
  /// A change of the members' β along which the objective falls for ever, if one was found.
  [[nodiscard]] const Array& ray() const { return ray_; }
  /// The members that the latest SMO step moved.
  [[nodiscard]] const std::optional<Pair>& pair() const { return pair_; }

 private:
  static bool advance(std::monostate& /*none*/, Budget& /*budget*/) { return false; }
  bool advance(RoughSmo& smo, Budget& budget);
  bool advance(Smo& smo, Budget& budget);
  bool advance(Pivoting& pivoting, Budget& budget);
  bool stepSmo(auto& smo, Budget& budget);
  void switchToPivoting();
  bool pivotingPays();
  [[nodiscard]] bool factorFits(double rank) const;
  void finish();

  WorkingSet set_;
  Settings settings_;
  Crawl crawl_;
  std::variant<std::monostate, RoughSmo, Smo, Pivoting> method_;
  std::optional<Pair> pair_;
  Array ray_;
  Index smoSteps_ = 0;
  Index nextReview_ = 0;
  Index pivotSteps_ = 0;
};

}  // namespace svm
