#include "solver/smoothing.h"

#include <algorithm>
#include <cmath>

#include "kernel/product.h"
#include "solver/triangular.h"
#include "solver/work.h"
#include "sum/monomial_sum.h"

namespace svm {
namespace {

/// Smoothing pays with at most this many features, and this many variables for each.
constexpr double kMostFeatures = 256;
constexpr double kVariablesPerFeature = 3;
/// The Hessian is summed over a sample of the variables, whose size grows with the features. Smoothing is not
/// used if that takes more than this work for each variable of the problem.
constexpr Index kLeastSample = 64;
constexpr Index kSamplePerFeature = 8;
constexpr double kHessianWorkPerVariable = 6000;
/// A step cut to below this part may have met curvature that the sample missed, so the sample grows.
constexpr double kShortStep = 0.3;
constexpr Index kSampleGrowth = 3;
/// The curvature given to a level, as a part of one variable's. Its group may have nothing on the ramp.
constexpr double kLevelCurvature = 1e-3;
constexpr int kMostSteps = 150;
/// The plain solver may first spend as much as this many Hessians cost, if that is more than this many steps
/// cost without theirs. It cannot finish in less.
constexpr double kTrialHessians = 4;
constexpr double kTrialSteps = 4;

/// The first ramp is just wide enough for every variable, and each next one is this part of the last.
constexpr double kFirstWidth = 1.05;
constexpr double kNarrowing = 0.3;
/// The ramp is narrow enough with this many variables on it for each feature, and a few more.
constexpr Index kOnRampPerFeature = 2;
constexpr Index kLeastOnRamp = 12;
/// After this many narrowings, it also is if one of them leaves this part of its variables on it.
constexpr int kLeastNarrowings = 4;
constexpr double kStuckShare = 0.8;
/// A width is done once a step's mean squared change of the residuals is this part of the squared width.
constexpr double kLooseChange = 0.25;
constexpr double kLastChange = 5e-5;
/// Variables this many widths from their level are settled, if at most this part is left, and enough of them.
constexpr double kSettledWidths = 3.5;
constexpr double kKeptShare = 0.75;
constexpr Index kKeptPerFeature = 10;

/// The line search ends once the slope is this part of the first. It lengthens a step by this factor, and
/// tries the secant's point only within these parts of its interval.
constexpr double kFlatSlope = 0.25;
constexpr double kLengthening = 2.5;
constexpr double kLeastShare = 0.05;
constexpr double kMostShare = 0.8;
constexpr int kMostTrials = 30;

/// β on a ramp that rises from `lower` to `upper` as `along` goes from −½ to ½.
struct Ramp {
  const double* lower;
  const double* upper;

  Lanes<double> operator()(auto at, Lanes<double> along) const {
    const Lanes<double> range = at(upper) - at(lower);
    return greater(at(lower), lesser(at(upper), 0.5 * (at(lower) + at(upper)) + along * range));
  }
};

double dot(const double* a, const double* b, Index size) {
  return (ConstValues(a, size) * ConstValues(b, size)).sum();
}

Array times(const Matrix& rows, const Array& weights) {
  Array sums(rows.rows());
  multiplyTransposed(rows, Eigen::Map<const Matrix>(weights.data(), 1, weights.size()), sums);
  return sums;
}

Array weightedSum(const Matrix& rows, const Array& weights) {
  Array sums(rows.cols());
  for (Index c = 0; c < rows.cols(); ++c) sums[c] = dot(rows.col(c).data(), weights.data(), rows.rows());
  return sums;
}

}  // namespace

bool Smoothing::suits(const Points& points, const Problem& problem, double bytes) {
  const std::optional<Series>& series = points.kernel()->series;
  if (!series || !points.kernel()->definite || !finite(problem.upper - problem.lower)) return false;
  const Index degree = series->degree();
  const double count = MonomialSum::count(points.dimension(), degree);
  const auto size = static_cast<double>(problem.target.size());
  const double hessianWork = count * count * std::min(size, kSamplePerFeature * count);
  // A linear kernel's features are only one more copy of the data.
  return count <= std::min(kMostFeatures, size / kVariablesPerFeature) &&
         hessianWork <= kHessianWorkPerVariable * size &&
         (degree == 1 || 2 * sizeof(double) * count * size <= bytes);
}

double Smoothing::trialWork(const Points& points, const Problem& problem) {
  const auto count =
      static_cast<Index>(MonomialSum::count(points.dimension(), points.kernel()->series->degree()));
  const Index size = problem.target.size();
  const double hessians =
      kTrialHessians * work::newtonStep(0, count, std::min(size, kLeastSample + kSamplePerFeature * count));
  return hessians > kTrialSteps * work::newtonStep(size, count, 0) ? hessians : 0;
}

Smoothing::Smoothing(const Points& points, const Problem& problem)
    : answer_(problem.start),
      variables_(allIndexes(answer_.size())),
      lower_(problem.lower),
      upper_(problem.upper),
      beta_(problem.start) {
  const Index size = answer_.size();
  const Index groups = problem.split < size ? 2 : 1;
  rows_ = MonomialSum(*points.kernel()->series, points.dimension(), 1).map(points.x());
  features_ = rows_.cols();
  sample_ = kLeastSample + kSamplePerFeature * features_;
  if (size > points.size()) rows_ = gather(rows_, pointsOf(variables_, points.size()));
  rows_.conservativeResize(Eigen::NoChange, features_ + groups);
  for (Index g = 0; g < groups; ++g) {
    columnOf(rows_, features_ + g).head(problem.split).setConstant(g == 0 ? 1 : 0);
    columnOf(rows_, features_ + g).tail(size - problem.split).setConstant(g == 0 ? 0 : 1);
  }
  unknowns_ = weightedSum(rows_, beta_);
  settled_ = -unknowns_;
  unknowns_.tail(groups).setZero();
  settled_.head(features_).setZero();
  residual_ = problem.target - times(rows_, unknowns_);
  width_ = kFirstWidth * residual_.abs().maxCoeff();
  updateBeta();
}

void Smoothing::updateBeta() {
  forEach({0, beta_.size()},
          [ramp = Ramp{lower_.data(), upper_.data()}, beta = beta_.data(), residual = residual_.data(),
           slope = 0.5 / width_](auto at) { at.store(beta, ramp(at, slope * at(residual))); });
  ramp_ = indexesWhere(beta_.size(), [residual = residual_.data(), width = width_](Index v) {
    return std::abs(residual[v]) < width;
  });
}

bool Smoothing::step(Budget& budget) {
  while (!vertex_ && budget.left()) {
    if (++steps_ > kMostSteps || !(width_ > 0)) return true;
    budget.spend(work::newtonStep(rows_.rows(), rows_.cols(), std::min(sample_, std::ssize(ramp_))));
    if (!newtonStep()) continue;
    if (lastWidth()) {
      vertex_.emplace(rows_, lower_, upper_, beta_);
    } else {
      narrow();
    }
  }
  for (; vertex_ && !ramp_.empty() && budget.left(); ramp_.pop_back()) {
    const Index v = ramp_.back();
    vertex_->offer(v, residual_[v] > 0 ? 1 : -1);
    budget.spend(work::vertexMove(rows_.cols()));
  }
  return vertex_ && ramp_.empty();
}

/// Repeated points, or a whole class on the margin, stay on the ramp however narrow it is.
bool Smoothing::lastWidth() const {
  const Index count = std::ssize(ramp_);
  return count <= kOnRampPerFeature * features_ + kLeastOnRamp ||
         (narrowings_ > kLeastNarrowings && work::count(count) > kStuckShare * work::count(onLastRamp_));
}

/// A sample of the ramp usually gives the direction well enough.
Matrix Smoothing::hessian() const {
  const Index count = std::min(std::ssize(ramp_), sample_);
  const double unit = static_cast<double>(ramp_.size()) / static_cast<double>(count) / (2 * width_);
  Matrix sample(rows_.cols(), count);
  Scatter order(std::max<Index>(1, std::ssize(ramp_)));
  for (Index k = 0; k < count; ++k) {
    const Index v = ramp_[order.next()];
    const double weight = std::sqrt(unit * (upper_[v] - lower_[v]));
    for (Index c = 0; c < rows_.cols(); ++c) sample(c, k) = weight * rows_(v, c);
  }
  // Only its upper triangle is read.
  constexpr Index kBand = 16;
  Matrix hessian(rows_.cols(), rows_.cols());
  for (Index start = 0; start < hessian.cols(); start += kBand) {
    const Index width = std::min(kBand, hessian.cols() - start);
    multiplyTransposed(sample.topRows(start + width), sample.middleRows(start, width),
                       hessian.block(0, start, start + width, width));
  }
  const double slight = kLevelCurvature * (upper_[0] - lower_[0]) / width_;
  for (Index c = 0; c < rows_.cols(); ++c) hessian(c, c) += c < features_ ? 1 : slight;
  return hessian;
}

/// Returns whether the unknowns are close enough for this width.
bool Smoothing::newtonStep() {
  Array descent = settled_ + weightedSum(rows_, beta_);
  descent.head(features_) -= unknowns_.head(features_);
  Array direction = descent;
  solvePositive(hessian(), direction.data());

  const Array change = times(rows_, direction);
  const double slope = dot(descent.data(), direction.data(), descent.size());
  const double step = search(direction, change, slope);
  if (step < kShortStep && sample_ < std::ssize(ramp_)) sample_ *= kSampleGrowth;
  unknowns_ += step * direction;
  residual_ -= step * change;
  updateBeta();
  // The slope is about Σ change²·range/2·width over the ramp, so this compares the changes with the width.
  const double unit = width_ * (upper_[0] - lower_[0]) * static_cast<double>(ramp_.size() + 1);
  return slope * std::max(1.0, step) <= (lastWidth() ? kLastChange : kLooseChange) * unit;
}

/// How far to go. `slope` is how fast the function falls at first, and that rate only decreases.
double Smoothing::search(const Array& direction, const Array& change, double slope) const {
  const double bend = dot(direction.data(), direction.data(), features_);
  const auto slopeAt = [&](double step) {
    Lanes<double> sum{};
    forEach({0, change.size()},
            [&sum, ramp = Ramp{lower_.data(), upper_.data()}, beta = beta_.data(),
             residual = residual_.data(), by = change.data(), step, steepness = 0.5 / width_](auto at) {
              sum += at.once((ramp(at, steepness * (at(residual) - step * at(by))) - at(beta)) * at(by));
            });
    return slope - step * bend + total(sum);
  };
  struct Trial {
    double step;
    double slope;
  };
  Trial low{0, slope};
  Trial high{kInfinity, 0};
  double step = 1;
  for (int attempt = 0; attempt < kMostTrials; ++attempt) {
    const double now = slopeAt(step);
    if (!(std::abs(now) > kFlatSlope * slope)) break;
    (now > 0 ? low : high) = {step, now};
    const double share = std::clamp(low.slope / (low.slope - high.slope), kLeastShare, kMostShare);
    const bool farTooLong = attempt > 1 && low.step == 0;
    step = std::isinf(high.step) ? kLengthening * step
                                 : low.step + (high.step - low.step) * share / (farTooLong ? 2 : 1);
  }
  return step;
}

void Smoothing::narrow() {
  // The solver corrects any variable that is settled wrongly.
  const Indexes kept =
      indexesWhere(rows_.rows(), [residual = residual_.data(), far = kSettledWidths * width_](Index v) {
        return std::abs(residual[v]) < far;
      });
  if (std::ssize(kept) > kKeptPerFeature * features_ &&
      static_cast<double>(kept.size()) < kKeptShare * work::count(rows_.rows()))
    settleAllBut(kept);
  ++narrowings_;
  onLastRamp_ = std::ssize(ramp_);
  width_ *= kNarrowing;
  updateBeta();
}

void Smoothing::settleAllBut(const Indexes& kept) {
  for (Index v = 0; v < rows_.rows(); ++v) answer_[variables_[v]] = beta_[v];
  for (const Index v : kept) beta_[v] = 0;
  settled_ += weightedSum(rows_, beta_);
  rows_ = gather(rows_, kept);
  for (Array* array : {&residual_, &lower_, &upper_, &beta_}) *array = gather(*array, kept);
  for (Index k = 0; k < rows_.rows(); ++k) variables_[k] = variables_[kept[k]];
}

std::optional<Array> Smoothing::start() const {
  if (!vertex_ || !finite(beta_)) return std::nullopt;
  Array start = answer_;
  for (Index v = 0; v < rows_.rows(); ++v) start[variables_[v]] = beta_[v];
  return start;
}

}  // namespace svm
