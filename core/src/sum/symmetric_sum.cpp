#include "sum/symmetric_sum.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svm {
namespace {

/// Calls `use(k, values)` with the kernel values between `rows` and each of `others`.
template <class Use>
void forEachColumn(const Points& rows, const Points& others, const Use& use) {
  Matrix values;
  for (Index start = 0; start < others.size() && rows.size() > 0; start += values.cols()) {
    values.resize(rows.size(), std::min(WideRows<double>::kBatch, others.size() - start));
    rows.columns(others, start, values);
    for (Index k = 0; k < values.cols(); ++k) use(start + k, columnOf(values, k));
  }
}

}  // namespace

bool SymmetricSum::suits(const Terms& terms, const Points& targets) {
  return terms.functions == 1 && targets.table() && targets.table() == terms.sources.table();
}

SymmetricSum::SymmetricSum(const Terms& terms)
    : sourceAt_(terms.sources.table()->size(), -1),
      weights_(Array::Zero(terms.sources.size())),
      sums_(weights_),
      done_(weights_.size()) {
  for (const auto& [source, function, weight] : terms.terms) {
    sourceAt_[terms.sources.places()[source]] = source;
    weights_[source] += weight;
  }
}

Array SymmetricSum::fromStored(const Terms& terms, const Points& targets) {
  if (stored_.size() == 0) stored_.setConstant(std::ssize(sourceAt_), std::nan(""));
  Indexes unknown = targets.places();
  keepWhere(unknown, [&](Index row) { return std::isnan(stored_[row]); });
  if (!unknown.empty()) targets.table()->gram->sum(unknown, terms.sources.places(), weights_, stored_);
  return gather(stored_, targets.places());
}

Array SymmetricSum::evaluate(const Terms& terms, const Points& targets) {
  if (targets.stored()) return fromStored(terms, targets);
  const Indexes waiting = indexesWhere(sums_.size(), [&](Index source) { return done_[source] == 0; });
  const Indexes sourceOf = gather(sourceAt_, targets.places());
  Indexes fresh = sourceOf;
  keepWhere(fresh, [&](Index source) { return source >= 0 && std::exchange(done_[source], 1) == 0; });

  const Array weights = gather(weights_, waiting);
  Array passedOn = Array::Zero(weights.size());
  forEachColumn(terms.sources.subset(waiting), terms.sources.subset(fresh),
                [&](Index k, const Values& values) {
                  sums_[fresh[k]] += (weights * values).sum();
                  passedOn += weights_[fresh[k]] * values;
                });
  for (Index k = 0; k < passedOn.size(); ++k) sums_[waiting[k]] += done_[waiting[k]] == 0 ? passedOn[k] : 0;

  Array out(targets.size());
  for (Index i = 0; i < out.size(); ++i) out[i] = sourceOf[i] < 0 ? 0 : sums_[sourceOf[i]];
  const Indexes others = indexesWhere(out.size(), [&](Index i) { return sourceOf[i] < 0; });
  forEachColumn(terms.sources, targets.subset(others),
                [&](Index k, const Values& values) { out[others[k]] = (weights_ * values).sum(); });
  return out;
}

}  // namespace svm
