#include "model/predictor.h"

#include <numeric>
#include <type_traits>
#include <utility>

#include "model/voting.h"
#include "sum/precise_sum.h"
#include "svm/error.h"

namespace svm {
namespace {

constexpr double kExpansionBytes = 16e6;
/// Fewer targets do not repay packing the support vectors, or copying them to float32.
constexpr Index kManyTargets = 24;
/// Up to this many columns, a KernelSum's direct route can be the quicker.
constexpr Index kNarrow = 15;
constexpr double kMostCopiedTerms = 4e6;
/// The most values of f in a block, and the kernel values that stay in the processor's cache.
constexpr double kBlockValues = 5e5;
constexpr Index kCachedValues = 50'000;

// Estimated nanoseconds for one target: in itself, and for each machine that it asks and each of its terms.
constexpr double kTargetCost = 50;
constexpr double kMachineCost = 10;
constexpr double kTermCost = 0.7;
/// Kernel values in float32 take this part of the time of those in float64.
constexpr double kRoughCostShare = 0.4;

/// What the model's certificate allowed, or the default tolerance if that is less.
double toleranceOf(const Model& model) {
  return std::min(model.threshold < 0 ? -model.threshold : model.parameters.tolerance,
                  Parameters{}.tolerance);
}

bool signsSuffice(const Model& model, Predictor::Need need) {
  return need == Predictor::Need::Labels && !regresses(model.parameters.type);
}

double allowedError(const Model& model, Predictor::Need need) {
  if (signsSuffice(model, need)) return 0;
  return need == Predictor::Need::Shading ? 9e-4 : toleranceOf(model) / 16;
}

/// Training stored the columns of the support vectors, not of the targets, so those are read and transposed.
void storedColumns(const Points& vectors, const Points& targets, Index start, Matrix& out) {
  Matrix across(out.cols(), out.rows());
  targets.subset(consecutive(start, out.cols())).columns(vectors, 0, across);
  out = across.transpose();
}

/// Whether the inner products can be taken in integers, which is exact and quicker than float32. It looks
/// only at the first two targets.
bool shareLattice(const Points& vectors, const Points& targets) {
  const auto& table = vectors.table();
  return table && table->onLattice() &&
         (targets.table() == table || table->onLattice(targets.asOthers({0, 1})));
}

Terms termsOf(const Model& model, const Points& vectors) {
  Indexes next(model.support.size() + 1, 0);
  for (const Machine& machine : model.machines) {
    for (const Index vector : machine.vectors) ++next[vector + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Terms::Term> terms(next.back());
  for (Index m = 0; m < std::ssize(model.machines); ++m) {
    const Machine& machine = model.machines[m];
    for (Index k = 0; k < std::ssize(machine.vectors); ++k) {
      terms[next[machine.vectors[k]]++] = {machine.vectors[k], m, machine.coefficients[k]};
    }
  }
  return {vectors, std::move(terms), std::ssize(model.machines)};
}

}  // namespace

Predictor::Predictor(const Model& model, Index targets, Need need)
    : Predictor(model, kernelPoints(model, model.supportVectors), targets, need) {}

Predictor::Predictor(const Model& model, Points vectors, Index targets, Need need)
    : model_(model),
      vectors_(std::move(vectors)),
      decisions_(model, allowedError(model, need), model.threshold) {
  chooseRoute(targets, need);
  if (sum_) return;
  Array roundings = Array::Zero(vectors_.size());
  for (Index j = 0; rough_ && j < vectors_.size(); ++j)
    roundings[j] = rough_->rounding(vectors_.squaredNorms()[j]);
  masses_.setZero(std::ssize(model.machines), 2);
  for (Index m = 0; m < masses_.rows(); ++m) {
    const Machine& machine = model.machines[m];
    for (std::size_t k = 0; k < machine.vectors.size(); ++k) {
      const double mass = std::abs(machine.coefficients[k]) * vectors_.norms()[machine.vectors[k]];
      masses_(m, 0) += mass;
      masses_(m, 1) += mass * roundings[machine.vectors[k]];
    }
  }
}

void Predictor::chooseRoute(Index targets, Need need) {
  const KernelFunction& kernel = *vectors_.kernel();
  const auto machines = static_cast<double>(model_.machines.size());
  const auto count = static_cast<double>(vectors_.size());
  double terms = 0;
  for (const Machine& machine : model_.machines) terms += static_cast<double>(machine.vectors.size());
  const bool many = targets >= kManyTargets && vectors_.size() > 0;
  const bool rough = many && (signsSuffice(model_, need) || need == Need::Shading) &&
                     vectors_.dimension() > 2 && RoughPoints::suit(vectors_);
  // A vote among k classes asks about 3k/2 of its k²/2 machines.
  const double asked = need == Need::AllValues ? 1 : std::min(1.0, 3 / std::sqrt(2 * machines));
  const double direct = vectors_.cost(vectors_);
  cost_ = kTargetCost + (rough ? kRoughCostShare : 1) * direct +
          asked * (kMachineCost * machines + kTermCost * terms);

  // Each is the least that one of a KernelSum's routes could cost.
  const double byMonomials = kernel.series
                                 ? KernelSum::kMonomialCost * machines *
                                       MonomialSum::count(vectors_.dimension(), kernel.series->degree())
                                 : kInfinity;
  const double byGrid =
      kernel.gaussian && vectors_.dimension() <= 2 ? machines * GaussianGrid::kLeastCost : kInfinity;
  const double byTerms =
      vectors_.dimension() <= kNarrow ? direct + KernelSum::kTermCost * terms + 3 * machines : kInfinity;
  // Only a KernelSum knows how to bound the values of a kernel that does not bound them itself.
  const bool general = !kernel.bounded || kernel.argument == KernelFunction::Argument::Points || count == 0;
  // A KernelSum copies every coefficient, and many classes have very many.
  const bool small = terms < 4 * count + kMostCopiedTerms;
  if (general || (small && std::min({byMonomials, byGrid, byTerms}) < cost_)) {
    const double accuracy = signsSuffice(model_, need) ? toleranceOf(model_) : 1e-10;
    sum_.emplace(termsOf(model_, vectors_), vectors_, KernelSum::Needs{targets, accuracy, kExpansionBytes});
    if (general || (sum_->cost() < cost_ && (!sum_->direct() || byTerms < cost_))) {
      cost_ = kMachineCost * machines + sum_->cost();
      return;
    }
    sum_.reset();
  }
  if (many && !vectors_.table()) vectors_.share({allIndexes(vectors_.size())}, 0);
  if (rough) rough_.emplace(vectors_);
}

Index Predictor::block() const {
  constexpr double kBlockWork = 1e7;
  // A wide table's products are slow with fewer than a batch.
  const double least = vectors_.table() ? WideRows<float>::kBatch : 4;
  const double most =
      std::min(kBlockWork / cost_, kBlockValues / static_cast<double>(model_.machines.size()));
  return std::min(KernelSum::kBlock, static_cast<Index>(std::max(least, most)) / 4 * 4);
}

Indexes Predictor::bySum(const Points& targets, const Use& use) const {
  const Matrix sums = sum_->evaluate(targets);
  const double error = sum_->error();
  return indexesWhere(targets.size(), [&](Index i) {
    decisions_.fromSums(&sums(i, 0), sums.rows(), error * targets.norms()[i]);
    use(i, decisions_);
    return decisions_.doubtful();
  });
}

template <class Scalar>
Indexes Predictor::byValues(const Points& targets, const Use& use) const {
  constexpr bool kRough = std::is_same_v<Scalar, float>;
  const Index batch = vectors_.table() ? WideRows<float>::kBatch
                                       : std::clamp<Index>(kCachedValues / vectors_.size() / 4 * 4, 4, 32);
  const double summing = static_cast<double>(vectors_.size() + 2) * kRoundoff;
  Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic> values;
  return indexesWhere(targets.size(), [&](Index i) {
    if (i % batch == 0) {
      values.resize(vectors_.size(), std::min(batch, targets.size() - i));
      if constexpr (kRough) {
        rough_->columns(targets, i, values);
      } else if (vectors_.stored()) {
        storedColumns(vectors_, targets, i, values);
      } else {
        vectors_.columns(targets, i, values);
      }
    }
    const double norm = targets.norms()[i];
    // A Gaussian's errors in float32 are in proportion to its values, which in many columns are all small.
    const bool relative = kRough && vectors_.table() && vectors_.kernel()->gaussian;
    const double size = kSecondOrder * (relative ? values.col(i % batch).maxCoeff() : 1);
    const double rounding = kRough ? size * rough_->rounding(targets.squaredNorms()[i]) : targets.rounding();
    decisions_.fromValues(&values(0, i % batch), masses_, norm * (rounding + summing),
                          kRough ? size * norm : 0);
    use(i, decisions_);
    return decisions_.doubtful();
  });
}

void Predictor::visit(const Points& targets, const Use& use) const {
  Indexes doubtful;
  if (sum_) {
    doubtful = bySum(targets, use);
  } else if (rough_ && roughLosses_ < KernelSum::kBlock && RoughPoints::suit(targets) &&
             !shareLattice(vectors_, targets)) {
    const Indexes left = byValues<float>(targets, use);
    roughLosses_ += 2 * std::ssize(left) - targets.size();
    if (left.empty()) return;
    doubtful =
        gather(left, byValues<double>(targets.subset(left), [&](Index k, Decisions& f) { use(left[k], f); }));
  } else {
    doubtful = byValues<double>(targets, use);
  }
  sumPrecisely(targets, doubtful, use);
}

/// The training's certificate covers the precise sum.
void Predictor::sumPrecisely(const Points& targets, const Indexes& doubtful, const Use& use) const {
  for (const Index i : doubtful) {
    if (!terms_) terms_ = termsOf(model_, vectors_);
    const Array sums = preciseSum(*terms_, targets, i, toleranceOf(model_) / 16).values;
    if (!finite(sums))
      throw Error(ErrorCode::Overflow, "f overflows float64 at a point this far from the training data.");
    decisions_.fromSums(sums.data(), 1, 0);
    use(i, decisions_);
  }
}

Array Predictor::onlyValues(const Points& targets) const {
  Array values(targets.size());
  if (!sum_) {
    visit(targets, [&](Index i, Decisions& f) { values[i] = f(0); });
    return values;
  }
  // An expansion takes less time for a target than visiting it would.
  values = sum_->evaluate(targets).col(0).array() + model_.machines[0].centredBias;
  const Indexes doubtful = indexesWhere(values.size(), [&, error = sum_->error()](Index i) {
    return !decisions_.settles(values[i], error * targets.norms()[i]);
  });
  sumPrecisely(targets, doubtful, [&](Index i, Decisions& f) { values[i] = f(0); });
  return values;
}

Matrix Predictor::values(const Points& targets) const {
  Matrix values(targets.size(), std::ssize(model_.machines));
  if (values.cols() == 1) {
    columnOf(values, 0) = onlyValues(targets);
  } else {
    visit(targets, [&](Index i, Decisions& f) {
      for (Index m = 0; m < values.cols(); ++m) values(i, m) = f(m);
    });
  }
  if (regresses(model_.parameters.type))
    values = values.array() * model_.scaling.targetScale + model_.scaling.targetCenter;
  return values;
}

Array Predictor::labels(const Points& targets) const {
  if (regresses(model_.parameters.type)) return values(targets).col(0);
  const Index classes = std::ssize(model_.classes);
  if (classes > 2) {
    Array labels(targets.size());
    visit(targets, [&](Index i, Decisions& f) { labels[i] = model_.classes[vote(classes, f)]; });
    return labels;
  }
  Array labels = onlyValues(targets);
  for (double& f : labels)
    f = classes == 0 ? static_cast<double>(f >= model_.threshold) : model_.classes[f > 0 ? 1 : 0];
  return labels;
}

}  // namespace svm
