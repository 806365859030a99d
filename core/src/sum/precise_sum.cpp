#include "sum/precise_sum.h"

#include <cmath>

#include "sum/double_double.h"

namespace svm {
namespace {

/// Up to this degree a series' binomial coefficients are exact in float64.
constexpr Index kMostExactDegree = 40;
/// Twice the precision is tried only if the error that would remain is within this many times the wanted one.
constexpr double kWithinReach = 16;

/// Replaces the kernel values with the sources, and their errors, wherever that narrows them.
void refine(const Points& sources, const Points& targets, Index i, Array& values, Array& errors) {
  const Series& series = *sources.kernel()->series;
  const Line target = targets.line(i);
  const Index columns = targets.dimension();
  const auto degree = static_cast<double>(series.degree());
  // Each operation is out by a few u², of a magnitude that the two norms bound.
  const double slip =
      16 * kRoundoff * kRoundoff * degree * static_cast<double>(columns + 3) * targets.norms()[i];
  for (Index k = 0; k < sources.size(); ++k) {
    const Line source = sources.line(k);
    DoubleDouble t;
    for (Index c = 0; c < columns; ++c)
      t = t + DoubleDouble::product(source.data[c * source.stride], target.data[c * target.stride]);
    t = t * DoubleDouble{series.scale};
    DoubleDouble value{series.coefficients.back()};
    double lowerTerms = 0;  // Their coefficients were rounded, by a power and a product.
    for (Index order = series.degree() - 1; order >= 0; --order) {
      value = value * t + DoubleDouble{series.coefficients[order]};
      lowerTerms = lowerTerms * std::abs(t.high) + std::abs(series.coefficients[order]);
    }
    const double error = kRoundoff * (std::abs(value.high) + 3 * lowerTerms) + slip * sources.norms()[k];
    if (!(error < errors[k])) continue;
    values[k] = value.high;
    errors[k] = error;
  }
}

PreciseSum addUp(const Terms& terms, const Array& values, const Array& errors, double work) {
  std::vector<CompensatedSum> sums(terms.functions);
  PreciseSum result{Array(terms.functions), Array::Zero(terms.functions), work};
  for (const auto& [source, function, weight] : terms.terms) {
    sums[function].add(weight * values[source]);
    result.errors[function] += std::abs(weight) * (errors[source] + kRoundoff * std::abs(values[source]));
  }
  for (Index function = 0; function < terms.functions; ++function)
    result.values[function] = sums[function].value();
  result.errors += 2 * kRoundoff * result.values.abs();
  return result;
}

}  // namespace

PreciseSum preciseSum(const Terms& terms, const Points& targets, Index i, double wanted) {
  Array values;
  Array errors;
  terms.sources.preciseColumn(targets, i, values, errors);
  const auto count = static_cast<double>(terms.sources.size());
  PreciseSum sum = addUp(terms, values, errors, 100 + count * (4 + 2 * targets.cost()));
  const auto& series = targets.kernel()->series;
  if (sum.errors.maxCoeff() <= wanted || !series || series->degree() > kMostExactDegree) return sum;
  if (addUp(terms, values, kRoundoff * values.abs(), 0).errors.minCoeff() > kWithinReach * wanted) return sum;
  refine(terms.sources, targets, i, values, errors);
  return addUp(terms, values, errors,
               2 * sum.work + 10 * count * static_cast<double>(targets.dimension() + 2 * series->degree()));
}

}  // namespace svm
