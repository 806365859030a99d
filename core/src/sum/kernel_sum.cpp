#include "sum/kernel_sum.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svm {

KernelSum::KernelSum(Terms terms, Index targets, double accuracy, double bytes) : terms_(std::move(terms)) {
  const Points& points = terms_.sources;
  if (points.size() == 0) return;
  Array masses = Array::Zero(terms_.functions);
  for (const auto& [source, function, weight] : terms_.terms) {
    masses[function] += std::abs(weight) * points.norms()[source];
  }
  const double mass = masses.maxCoeff();
  const auto sources = static_cast<double>(points.size());
  const auto termCount = static_cast<double>(terms_.terms.size());
  const auto functions = static_cast<double>(terms_.functions);

  cost_ = sources * points.cost() + 0.25 * termCount;
  error_ = (points.rounding() + (sources + 1) * kRoundoff) * mass;
  const auto pays = [&](double setUp, double cost) {
    return setUp + static_cast<double>(targets) * cost < static_cast<double>(targets) * cost_;
  };

  std::visit(
      [&]<class K>(const K& kernel) {
        if constexpr (requires { kernel.series(); }) {
          const Series series = kernel.series();
          const double count = MonomialSum::count(points.x().cols(), std::ssize(series.coefficients) - 1);
          const double cost = count * (0.3 + 0.15 * functions);
          if (8 * count * (kBlock + functions) > bytes || !pays(sources * cost, cost)) return;
          error_ = expansion_.emplace<MonomialSum>(terms_, series).precision() * mass;
          cost_ = cost;
        } else if constexpr (std::is_same_v<K, Radial>) {
          if (points.x().cols() > 2) return;
          const auto plan = GaussianGrid::plan(points, kernel.gamma, accuracy / mass);
          const double nodes = plan.nodes.prod() * functions;
          const double cost = plan.pointCost() * functions;
          if (!(8 * nodes <= bytes) || !pays(0.2 * nodes + termCount * plan.pointCost(), cost)) return;
          error_ = expansion_.emplace<GaussianGrid>(terms_, plan).precision() * mass;
          cost_ = cost;
        }
      },
      points.kernel());
}

Matrix KernelSum::evaluate(const Points& targets) const {
  Matrix out;
  std::visit(
      [&]<class Expansion>(const Expansion& expansion) {
        if constexpr (std::is_same_v<Expansion, std::monostate>) {
          direct(targets, out);
        } else {
          expansion.evaluate(targets.x(), out);
        }
      },
      expansion_);
  return out;
}

void KernelSum::direct(const Points& targets, Matrix& out) const {
  constexpr Index kSources = 64;
  const Points& sources = terms_.sources;
  out.setZero(targets.size(), terms_.functions);
  Matrix values;
  auto term = terms_.terms.begin();
  for (Index start = 0; start < sources.size(); start += kSources) {
    values.resize(targets.size(), std::min(kSources, sources.size() - start));
    targets.columns(sources, start, values);
    for (; term != terms_.terms.end() && term->source < start + values.cols(); ++term) {
      columnOf(out, term->function) += term->weight * columnOf(values, term->source - start);
    }
  }
}

std::optional<double> KernelSum::squaredNorm() const {
  const auto* monomials = std::get_if<MonomialSum>(&expansion_);
  return monomials != nullptr ? std::optional(monomials->squaredNorm()) : std::nullopt;
}

KernelSum::Precise KernelSum::precise(const Points& targets, Index i) const {
  Array values;
  Array errors;
  terms_.sources.preciseColumn(targets, i, values, errors);
  std::vector<CompensatedSum> sums(terms_.functions);
  Precise result{Array(terms_.functions), Array::Zero(terms_.functions)};
  for (const auto& [source, function, weight] : terms_.terms) {
    sums[function].add(weight * values[source]);
    result.errors[function] += std::abs(weight) * (errors[source] + kRoundoff * std::abs(values[source]));
  }
  for (Index function = 0; function < terms_.functions; ++function)
    result.values[function] = sums[function].value();
  result.errors += 2 * kRoundoff * result.values.abs();
  return result;
}

double KernelSum::preciseCost() const {
  return 200 + static_cast<double>(terms_.terms.size()) * (4 + 2 * terms_.sources.cost());
}

}  // namespace svm
