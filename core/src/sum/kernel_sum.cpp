#include "sum/kernel_sum.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace svm {
namespace {

void sumDirectly(const Terms& terms, const Points& targets, Matrix& out) {
  constexpr Index kSources = 32;
  out.setZero(targets.size(), terms.functions);
  Matrix values;
  auto term = terms.terms.begin();
  for (Index start = 0; start < terms.sources.size(); start += kSources) {
    values.resize(targets.size(), std::min(kSources, terms.sources.size() - start));
    targets.columns(terms.sources, start, values);
    for (; term != terms.terms.end() && term->source < start + values.cols(); ++term) {
      columnOf(out, term->function) += term->weight * columnOf(values, term->source - start);
    }
  }
}

template <class Route>
constexpr bool kIsDirect = std::is_same_v<std::remove_cvref_t<Route>, Terms>;

}  // namespace

KernelSum::KernelSum(Terms terms, const Points& domain, const Needs& needs)
    : route_(std::move(terms)), mass_(std::get<Terms>(route_).mass()), firstAccuracy_(needs.accuracy) {
  auto& direct = std::get<Terms>(route_);
  const auto sources = static_cast<double>(direct.sources.size());
  const auto termCount = static_cast<double>(direct.terms.size());
  const auto functions = static_cast<double>(direct.functions);
  cost_ = domain.cost(direct.sources) + kTermCost * termCount;

  const auto expand = [&](double setUp, double cost, const auto& make) {
    if (setUp >= static_cast<double>(needs.targets) * (cost_ - cost)) return;
    auto expansion = make();
    expansion.add(direct);
    route_ = std::move(expansion);
    cost_ = cost;
  };
  const std::optional<double> gamma = domain.kernel()->gaussian;
  if (const auto& series = domain.kernel()->series) {
    const double count = MonomialSum::count(domain.dimension(), series->degree());
    const double cost = count * (0.3 + kMonomialCost * functions);
    if (8 * count * (kBlock + functions) <= needs.bytes)
      expand(sources * cost, cost,
             [&] { return MonomialSum(*series, domain.dimension(), direct.functions); });
  } else if (gamma && domain.dimension() <= 2 && cost_ >= GaussianGrid::kLeastCost) {
    const auto plan = GaussianGrid::plan(domain, *gamma, needs.accuracy / mass_);
    const double nodes = plan.nodes.prod() * functions;
    if (8 * nodes <= needs.bytes) {
      expand(0.2 * nodes + termCount * plan.pointCost(), plan.pointCost() * functions,
             [&] { return GaussianGrid(plan, direct.functions); });
    }
  }
  firstError_ = error();
}

bool KernelSum::add(const Terms& more) {
  return std::visit(
      [&](auto& route) {
        if constexpr (!kIsDirect<decltype(route)>) {
          route.add(more);
          mass_ += more.mass();
        }
        return !kIsDirect<decltype(route)>;
      },
      route_);
}

bool KernelSum::outgrown(double accuracy) const {
  return error() > accuracy && (error() > 2 * firstError_ || accuracy < firstAccuracy_);
}

double KernelSum::error() const {
  return std::visit(
      [&](const auto& route) {
        if constexpr (kIsDirect<decltype(route)>) {
          return mass_ *
                 (route.sources.rounding() + static_cast<double>(route.sources.size() + 1) * kRoundoff);
        } else {
          return mass_ * route.precision();
        }
      },
      route_);
}

Matrix KernelSum::evaluate(const Points& targets) const {
  Matrix out;
  std::visit(
      [&](const auto& route) {
        if constexpr (kIsDirect<decltype(route)>) {
          if (!SymmetricSum::suits(route, targets)) return sumDirectly(route, targets, out);
          if (!symmetric_) symmetric_.emplace(route);
          out = symmetric_->evaluate(route, targets);
        } else {
          route.evaluate(targets.x(), out);
        }
      },
      route_);
  return out;
}

std::optional<double> KernelSum::squaredNorm() const {
  const auto* monomials = std::get_if<MonomialSum>(&route_);
  return monomials != nullptr ? std::optional(monomials->squaredNorm()) : std::nullopt;
}

}  // namespace svm
