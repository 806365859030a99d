#include <algorithm>
#include <cmath>

#include "numeric.h"
#include "svm/testing.h"
#include "teaching/signs.h"

namespace svm {

Roc roc(const Array& f, const Array& signs) {
  const Index rows = f.size();
  checkSigns(signs, rows);
  for (const double value : f) require(std::isfinite(value), "A value of f", value, "finite");
  Indexes order = allIndexes(rows);
  std::ranges::sort(order, {}, [&](Index row) { return -f[row]; });

  Roc curve{Array(rows + 1), Array::Zero(rows + 1), Array::Zero(rows + 1)};
  Array& hits = curve.truePositives;
  Array& alarms = curve.falsePositives;
  curve.thresholds[0] = kInfinity;
  Index last = 0;
  for (const Index row : order) {
    // No threshold can part rows with the same f, so they enter together.
    if (f[row] < curve.thresholds[last]) {
      curve.thresholds[++last] = f[row];
      hits[last] = hits[last - 1];
      alarms[last] = alarms[last - 1];
    }
    ++(signs[row] > 0 ? hits : alarms)[last];
  }
  if (hits[last] == 0 || alarms[last] == 0)
    throw Error(ErrorCode::InvalidInput, "A ROC curve needs rows of both signs.");
  for (Index k = 1; k <= last; ++k) {
    curve.area += (alarms[k] - alarms[k - 1]) * (hits[k] + hits[k - 1]) / 2;
    curve.averagePrecision += (hits[k] - hits[k - 1]) * hits[k] / (hits[k] + alarms[k]);
  }
  curve.area /= hits[last] * alarms[last];
  curve.averagePrecision /= hits[last];
  for (Array* values : {&curve.thresholds, &hits, &alarms}) *values = Array(values->head(last + 1));
  return curve;
}

}  // namespace svm
