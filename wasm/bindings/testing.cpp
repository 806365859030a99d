#include "svm/testing.h"

#include "job.h"
#include "record.h"

namespace svm::js {
namespace {

std::optional<Roc> rocOf(const Float64Array& f, const Float64Array& signs) {
  return guard([&] { return roc(read<Array>(f), read<Array>(signs)); });
}

std::optional<BayesRule> bayesRuleOf(const Mixture& mixture, const Rows& x) {
  return guard([&] { return bayes(mixture, read<Matrix>(x)); });
}

struct CrossPredictionJob : Job<CrossPrediction> {
  std::optional<bool> start(const Rows& x, const Float64Array& y, const Request& request) {
    return begin(x, y, request);
  }
  OutOfFold take() { return work_->take(); }
};

}  // namespace

EMSCRIPTEN_BINDINGS(testing) {
  emscripten::register_optional<Roc>();
  emscripten::register_optional<BayesRule>();
  Record<Roc>("Roc")
      .field<&Roc::thresholds>("thresholds")
      .field<&Roc::truePositives>("truePositives")
      .field<&Roc::falsePositives>("falsePositives")
      .field<&Roc::area>("area")
      .field<&Roc::averagePrecision>("averagePrecision");
  Record<OutOfFold>("OutOfFold")
      .field<&OutOfFold::decisionValues>("decisionValues")
      .field<&OutOfFold::predicted>("predicted");
  Record<Mixture>("Mixture")
      .field<&Mixture::centres>("centres")
      .field<&Mixture::classes>("classes")
      .field<&Mixture::weights>("weights")
      .field<&Mixture::radii>("radii")
      .field<&Mixture::sides>("sides")
      .field<&Mixture::deviation>("deviation");
  Record<BayesRule>("BayesRule").field<&BayesRule::classes>("classes").field<&BayesRule::leads>("leads");

  emscripten::function("roc", &rocOf);
  emscripten::function("bayes", &bayesRuleOf);
  registerJob<CrossPredictionJob>("CrossPrediction").function("take", &CrossPredictionJob::take);
}

}  // namespace svm::js
