#include "training/calibration.h"

#include <algorithm>
#include <utility>

#include "model/predictor.h"
#include "model/probability.h"
#include "model/voting.h"

namespace svm {

Calibration::Calibration(const Dataset& data, Options options, const Space& space, Model& model)
    : data_(data), options_(std::move(options)), model_(model), heldOut_(model.machines.size()) {
  // The sigmoid is for this model's f, so its folds share the model's scaling and weights.
  options_.scale = model.scaling;
  if (options_.type == Type::CClassification) options_.classWeights = model.classWeights;
  forEachPair(std::ssize(model.classes), [&](Index machine, Index earlier, Index later) {
    heldOut_[machine][0].reserve(data.members[earlier].size());
    heldOut_[machine][1].reserve(data.members[later].size());
  });
  if (data.x.rows() == 1) return;
  folds_.emplace(data, options_, std::min(kProbabilityFolds, data.x.rows()), space,
                 Predictor::Need::SomeValues,
                 [this](const Predictor& predictor, const Points& targets, const Indexes& rows) {
                   collect(predictor, targets, rows);
                 });
}

bool Calibration::step(Budget& budget) {
  if (folds_ && !folds_->run(options_, &model_, budget)) return false;
  folds_.reset();
  model_.probability = true;
  if (classifies(options_.type)) {
    for (std::size_t m = 0; m < heldOut_.size(); ++m)
      fitSigmoid(heldOut_[m][0], heldOut_[m][1], model_.machines[m]);
  } else if (const std::vector<double>& residuals = heldOut_[0][0]; !residuals.empty()) {
    model_.sigma = laplaceScale(ConstValues(residuals.data(), std::ssize(residuals)));
  }
  return true;
}

void Calibration::collect(const Predictor& predictor, const Points& targets, const Indexes& rows) {
  const Index classes = std::ssize(model_.classes);
  if (classes == 0) {
    const Array residuals = predictor.labels(targets) - gather(data_.y, rows);
    heldOut_[0][0].insert(heldOut_[0][0].end(), residuals.begin(), residuals.end());
    return;
  }
  // A row is in the machines of its own class against each other.
  Matrix values(classes, targets.size());
  const auto forEachMachine = [&](Index i, const auto& use) {
    const Index own = data_.classOf(rows[i]);
    for (Index other = 0; other < classes; ++other) {
      if (other != own) use(machineOf(classes, own, other), own > other ? 1 : 0, values(other, i));
    }
  };
  predictor.visit(targets, [&](Index i, Decisions& f) {
    forEachMachine(i, [&](Index machine, int /*side*/, double& value) { value = f(machine); });
  });
  for (Index i = 0; i < targets.size(); ++i) {
    forEachMachine(i,
                   [&](Index machine, int side, double value) { heldOut_[machine][side].push_back(value); });
  }
}

}  // namespace svm
