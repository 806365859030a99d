#include "solver/smo.h"

#include <algorithm>

namespace svm {

Smo::Smo(WorkingSet& set) : set_(set) {
  for (int g = 0; g < set.groups(); ++g) risers_[g] = topRiser(set, set.group(g));
}

double Smo::width(int group) const {
  const double* residual = set_.residual.data();
  const double* fall = set_.fall.data();
  const double top = risers_[group].value;
  return largest(set_.group(group), [=](auto at) { return top - (at(residual) + at(fall)); }).value;
}

std::optional<std::array<Index, 2>> Smo::step(double gap) {
  int group = 0;
  if (nearEnd_ || set_.groups() == 2) {
    const std::array widths{width(0), width(1)};
    group = widths[1] > widths[0] ? 1 : 0;
    if (!(widths[group] > gap)) return std::nullopt;
  }
  const auto [top, i] = risers_[group];
  if (i < 0) return std::nullopt;

  // Moving the pair (i, j) by t lowers the objective by t·difference − ½t²·curvature.
  double* residual = set_.residual.data();
  const double* fall = set_.fall.data();
  const double* rise = set_.rise.data();
  const double* diagonal = set_.diagonal().data();
  const double* first = set_.column(i).data();
  const double own = first[i];
  const double flat = 1e-14 * std::abs(own) + 1e-100;
  const auto [gain, j] = largest(set_.group(group), [=, top = top](auto at) {
    const Lanes difference = max(top - (at(residual) + at(fall)), both(0));
    const Lanes curvature = max(own + at(diagonal) - (at(first) + at(first)), both(flat));
    return difference * difference * roughReciprocal(curvature);
  });
  if (!(gain > 0)) return std::nullopt;

  const double* second = set_.column(j).data();
  const double difference = top - residual[j];
  const double curvature = std::max(own + second[j] - 2 * first[j], flat);
  const double step = std::min({difference / curvature, set_.room(i, 1), set_.room(j, -1)});
  nearEnd_ = difference <= gap;
  set_.move(i, step);
  set_.move(j, -step);
  set_.record(i, step);
  set_.record(j, step);
  for (int g = 0; g < set_.groups(); ++g) {
    risers_[g] = largest(set_.group(g), [=](auto at) {
      const Lanes updated = at(residual) - step * (at(first) - at(second));
      at.store(residual, updated);
      return updated + at(rise);
    });
  }
  return std::array{i, j};
}

}  // namespace svm
