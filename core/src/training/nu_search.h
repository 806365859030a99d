#pragma once

#include <memory>
#include <vector>

#include "budget.h"
#include "svm/error.h"
#include "training/dataset.h"
#include "training/space.h"

namespace svm {

class Fit;

/// After a ν has been refused, looks for one that gives a model, by training with it.
///
/// The margin ρ only grows with ν. So if the largest ν that the class sizes allow has no model, none has.
class NuSearch {
 public:
  /// The data and the space must outlive it. `spent` is the work that led to the refusal, which sets the
  /// search's own limit.
  NuSearch(const Dataset& data, Options options, const Space& space, Error refusal, double spent);
  ~NuSearch();

  /// Once the search is over, throws the refusal with what it found.
  void step(Budget& budget);
  /// The refusal, with advice that promises nothing.
  [[nodiscard]] Error unfinished() const;

 private:
  [[nodiscard]] Error noneWorks(const Error& atLargest) const;

  const Dataset& data_;
  Options options_;
  const Space& space_;
  Error refusal_;
  Remedy::Action direction_;
  std::vector<double> candidates_;  ///< Descending. The last is being tried.
  double workEach_;
  Budget allowance_{0};
  std::unique_ptr<Fit> fit_;
};

}  // namespace svm
