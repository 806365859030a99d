#pragma once

#include <algorithm>
#include <array>

#include "solver/working_set.h"

namespace svm {

/// The variables that Pivoting keeps at their level, with a Cholesky factor that follows them in and out.
///
/// Each group has a reference variable, which absorbs the others' changes so that the group's sum holds. What
/// is factored is the Gram matrix of the differences Φ(member) − Φ(its reference).
class Basis {
 public:
  /// A basis apart from its working set, in the variables of the whole problem.
  struct Saved {
    Indexes members;
    std::array<Index, 2> references;
    Matrix factor;
    Index updates;
  };

  explicit Basis(WorkingSet& set) : set_(set) {}

  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] const Indexes& members() const { return members_; }
  [[nodiscard]] bool holds(Index k) const { return std::ranges::find(members_, k) != members_.end(); }
  /// −1 until one is set.
  [[nodiscard]] Index reference(int group) const { return references_[group]; }
  [[nodiscard]] Index referenceOf(Index k) const { return references_[set_.groupOf(k)]; }
  void setReference(Index k) { references_[set_.groupOf(k)] = k; }
  [[nodiscard]] Index capacity() const { return factor_.rows(); }
  [[nodiscard]] double bytes() const { return sizeof(double) * static_cast<double>(factor_.size()); }
  /// How many members have left since the factor was new. Each adds a little rounding.
  [[nodiscard]] Index updates() const { return updates_; }

  /// Gives up the factor, after which this basis is of no use.
  Saved save();
  /// Takes over an earlier basis and returns true, if this set has all its variables and they are free.
  bool restore(Saved saved);

  /// Makes k the candidate for entry.
  void propose(Index k);
  /// The squared distance of the candidate's difference from the span of the members'.
  [[nodiscard]] double curvature() const { return curvature_; }
  /// How the members must change, for each unit that the candidate rises, to stay at their level.
  void response(Array& changes) const;
  void admit(double curvature);
  void withdraw() { candidate_ = -1; }
  /// Puts the members' residuals, less their references', in the candidate's place. `response` then gives the
  /// changes that would make those 0, negated, and stays right as members are removed.
  void proposeLevelling();

  /// Removes a member or a reference. A reference hands over to a member of its group, or else to the
  /// candidate, which is then no longer proposed.
  void remove(Index k);
  [[nodiscard]] bool proposing() const { return candidate_ >= 0; }

 private:
  void makeRoom();
  void setLastRow();
  void removeRow(Index row);

  WorkingSet& set_;
  Indexes members_;
  std::array<Index, 2> references_{-1, -1};
  /// Lower triangular. Row i is member i in an orthonormal basis, and the row after them is the candidate.
  Matrix factor_;
  Index candidate_ = -1;
  Index updates_ = 0;
  double curvature_ = 0;
  Array scratch_;
};

}  // namespace svm
