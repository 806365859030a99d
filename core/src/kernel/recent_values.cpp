#include "kernel/recent_values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace svm {

constexpr double kNotKnown = std::numeric_limits<double>::quiet_NaN();

RecentValues::RecentValues(Index size, Index most, Gram<double>::Compute compute)
    : most_(most), compute_(std::move(compute)), slotOf_(size, -1) {}

bool RecentValues::admit(Places rows) {
  return std::ranges::all_of(rows, [&](Index row) {
    if (slotOf_[row] < 0 && std::ssize(values_) < most_) {
      slotOf_[row] = std::ssize(values_);
      values_.emplace_back();
    }
    return slotOf_[row] >= 0;
  });
}

double RecentValues::known(Index row, Index column) const {
  const double value = values_[slotOf_[column]][slotOf_[row]];
  const std::vector<double>& mirror = values_[slotOf_[row]];
  return std::isnan(value) && !mirror.empty() ? mirror[slotOf_[column]] : value;
}

void RecentValues::read(Places rows, Places columns, std::span<double* const> out) {
  if (std::ssize(rows) + std::ssize(columns) > most_) return compute_(rows, columns, out);
  while (!admit(rows) || !admit(columns)) {
    std::ranges::fill(slotOf_, -1);
    values_.clear();
  }
  for (const Index column : columns) values_[slotOf_[column]].resize(most_, kNotKnown);

  // A row that lacks any of its values has them all computed, since products come in tiles.
  const Indexes lacking = indexesWhere(std::ssize(rows), [&](Index i) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      out[k][i] = known(rows[i], columns[k]);
      if (std::isnan(out[k][i])) return true;
    }
    return false;
  });
  Matrix computed(std::ssize(lacking), std::ssize(columns));
  compute_(gather(Indexes(rows.begin(), rows.end()), lacking), columns, columnsOf(computed));
  for (Index k = 0; k < computed.cols(); ++k) {
    double* kept = values_[slotOf_[columns[k]]].data();
    for (Index at = 0; at < computed.rows(); ++at)
      out[k][lacking[at]] = kept[slotOf_[rows[lacking[at]]]] = computed(at, k);
  }
}

}  // namespace svm
