#include "sum/precise_sum.h"

#include <cmath>

namespace svm {

PreciseSum preciseSum(const Terms& terms, const Points& targets, Index i) {
  Array values;
  Array errors;
  terms.sources.preciseColumn(targets, i, values, errors);
  std::vector<CompensatedSum> sums(terms.functions);
  PreciseSum result{Array(terms.functions), Array::Zero(terms.functions)};
  for (const auto& [source, function, weight] : terms.terms) {
    sums[function].add(weight * values[source]);
    result.errors[function] += std::abs(weight) * (errors[source] + kRoundoff * std::abs(values[source]));
  }
  for (Index function = 0; function < terms.functions; ++function)
    result.values[function] = sums[function].value();
  result.errors += 2 * kRoundoff * result.values.abs();
  return result;
}

}  // namespace svm
