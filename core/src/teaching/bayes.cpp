#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "svm/testing.h"
#include "teaching/signs.h"

// Densities are kept as logarithms, since a boundary runs on where both classes' densities underflow.
// Lengths are in standard deviations of the noise, whose own scale is common to all parts and cancels.

namespace svm {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;

/// The noise almost never carries a point further than this.
constexpr double kNoiseReach = 8;

/// The logarithm of the density of a uniform law on ±half, plus standard normal noise.
double blurredInterval(double offset, double half) {
  const double beyond = std::abs(offset) - half;
  // Far out, erfc underflows, and the normal law's tail is its density over the distance.
  const double mass =
      beyond > 30 ? -beyond * beyond / 2 - std::log(beyond * std::sqrt(2 * pi))
                  : std::log((std::erfc(beyond / sqrt2) - std::erfc((beyond + 2 * half) / sqrt2)) / 2);
  return mass - std::log(2 * half);
}

/// The logarithm of the density of a uniform disc plus standard normal noise, as a table along a radius.
class BlurredDisc {
 public:
  explicit BlurredDisc(double radius) : radius_(radius), start_(std::max(0.0, radius - kNoiseReach)) {
    for (int node = 0; node <= kNodes; ++node) {
      // Each chord across the radius contributes the noise's mass along it, which is an erf.
      const double distance = start_ + node * kSpacing;
      const double from = std::max(-radius, std::min(distance, radius) - kNoiseReach);
      const double width = (std::min(radius, distance + kNoiseReach) - from) / kChords;
      double sum = 0;
      for (int chord = 0; chord < kChords; ++chord) {
        const double along = from + (chord + 0.5) * width;
        sum += std::exp(fall(distance) - (distance - along) * (distance - along) / 2) *
               std::erf(std::sqrt(radius * radius - along * along) / sqrt2);
      }
      table_.push_back(std::log(sum * width / (std::sqrt(2 * pi) * pi * radius * radius)));
    }
  }

  [[nodiscard]] double radius() const { return radius_; }

  double operator()(double distance) const {
    const double place = std::clamp((distance - start_) / kSpacing, 0.0, kNodes - 1e-9);
    const auto node = static_cast<std::size_t>(place);
    return std::lerp(table_[node], table_[node + 1], place - std::floor(place)) - fall(distance);
  }

 private:
  /// The steep part of the logarithm outside the disc. The table holds the gentle rest.
  [[nodiscard]] double fall(double distance) const {
    const double beyond = std::max(0.0, distance - radius_);
    return beyond * beyond / 2;
  }

  static constexpr int kNodes = 320;
  static constexpr double kSpacing = 0.125;
  static constexpr int kChords = 400;

  double radius_;
  double start_;
  std::vector<double> table_;
};

/// total becomes log(exp(total) + exp(term)).
void addLogarithm(double& total, double term) {
  if (term > total) std::swap(total, term);
  if (term > total - 30) total += std::log1p(std::exp(term - total));
}

/// Returns the number of classes.
Index checkMixture(const Mixture& mixture) {
  const Index parts = mixture.centres.rows();
  require(parts > 0, "The number of parts", 0, "at least 1");
  checkPoints(mixture.centres, 2);
  require(mixture.deviation > 0 && mixture.deviation < kInfinity, "deviation", mixture.deviation,
          "positive and finite");
  for (const Array* values : {&mixture.classes, &mixture.weights, &mixture.radii, &mixture.sides}) {
    checkLength("each list of the mixture", *values, parts);
    for (const double value : *values)
      require(value >= 0 && value < kInfinity, "A part's class, weight or size", value,
              "finite and at least 0");
  }
  double last = 1;
  for (const double own : mixture.classes) {
    require(own < kMaxClasses && own == std::floor(own), "A part's class", own, "a whole number below 256");
    last = std::max(last, own);
  }
  return static_cast<Index>(last) + 1;
}

}  // namespace

BayesRule bayes(const Mixture& mixture, const Matrix& x) {
  const Index classes = checkMixture(mixture);
  checkPoints(x, 2);
  const double unit = mixture.deviation;
  Matrix totals = Matrix::Constant(x.rows(), classes, -kInfinity);
  std::vector<BlurredDisc> discs;
  for (Index part = 0; part < mixture.centres.rows(); ++part) {
    const double radius = mixture.radii[part] / unit;
    const double half = mixture.sides[part] / unit / 2;
    const double weight = std::log(mixture.weights[part]);
    if (radius > 0 && (discs.empty() || discs.back().radius() != radius)) discs.emplace_back(radius);
    for (Index i = 0; i < x.rows(); ++i) {
      const double across = (x(i, 0) - mixture.centres(part, 0)) / unit;
      const double up = (x(i, 1) - mixture.centres(part, 1)) / unit;
      const double squared = across * across + up * up;
      const double density = radius > 0 ? discs.back()(std::sqrt(squared))
                             : half > 0 ? blurredInterval(across, half) + blurredInterval(up, half)
                                        : -squared / 2 - std::log(2 * pi);
      addLogarithm(totals(i, static_cast<Index>(mixture.classes[part])), weight + density);
    }
  }

  BayesRule rule{Array(x.rows()), Array(x.rows())};
  for (Index i = 0; i < x.rows(); ++i) {
    Index best = 0;
    double second = -kInfinity;
    for (Index other = 1; other < classes; ++other) {
      second = std::max(second, std::min(totals(i, best), totals(i, other)));
      if (totals(i, other) > totals(i, best)) best = other;
    }
    rule.classes[i] = static_cast<double>(best);
    rule.leads[i] = totals(i, best) - second;
  }
  return rule;
}

}  // namespace svm
