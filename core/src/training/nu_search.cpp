#include "training/nu_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks.h"
#include "training/diagnosis.h"
#include "training/fit.h"

namespace svm {
namespace {

/// A candidate may take as much work as the refusal did, or else about a second.
constexpr double kLeastWork = 1e9;

}  // namespace

NuSearch::NuSearch(const Dataset& data, Options options, const Space& space, Error refusal, double spent)
    : data_(data),
      options_(std::move(options)),
      space_(space),
      refusal_(std::move(refusal)),
      direction_(options_.nu < data.largestNu() ? Remedy::Action::Raise : Remedy::Action::Lower),
      candidates_{data.largestNu()},
      workEach_(std::max(kLeastWork, spent)) {
  // A ν just above the least that works is slow to solve, and may fail in a fold. So the candidates lie well
  // towards the largest ν.
  for (const double share : {0.8, 0.5}) {
    const double hundredths = std::round(100 * std::lerp(options_.nu, data.largestNu(), share)) / 100;
    if (hundredths > options_.nu && hundredths < candidates_.back()) candidates_.push_back(hundredths);
  }
}

NuSearch::~NuSearch() = default;

void NuSearch::step(Budget& budget) {
  while (budget.left()) {
    if (candidates_.empty()) throw unfinished();
    const double nu = options_.nu = candidates_.back();
    const double slice = std::min(budget.work, fit_ ? allowance_.work : workEach_);
    Budget own{slice};
    bool works = false;
    try {
      if (!fit_) {
        allowance_ = {workEach_};
        fit_ = std::make_unique<Fit>(data_, options_, space_, nullptr, Fit::Method::Trial);
      }
      works = fit_->step(own);
      allowance_.spend(slice - own.work);
    } catch (const Error& error) {
      if (candidates_.size() == 1) throw noneWorks(error);
      allowance_ = {0};
    }
    budget.spend(slice - own.work);
    if (works) throw refusal_.advising({{direction_, "nu", nu}});
    if (allowance_.left()) continue;
    fit_.reset();
    candidates_.pop_back();
  }
}

Error NuSearch::unfinished() const { return refusal_.advising({{direction_, "nu"}}); }

Error NuSearch::noneWorks(const Error& atLargest) const {
  Error error(refusal_.code, std::string(refusal_.what()) + " No nu gives a model: even " +
                                 text(candidates_[0]) +
                                 ", the most that the class sizes allow, leaves no margin.");
  static_cast<Facts&>(error) = refusal_;
  // A pair that fails at the largest ν also fails at the one that was asked for.
  if (direction_ == Remedy::Action::Raise) error.classes = atLargest.classes;
  std::vector<Remedy> remedies{{Remedy::Action::Change, "type"}, {Remedy::Action::Change, "kernel"}};
  if (scalingMayHelp(data_, options_)) remedies.push_back({Remedy::Action::Enable, "scale"});
  return error.advising(std::move(remedies));
}

}  // namespace svm
