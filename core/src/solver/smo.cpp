#include "solver/smo.h"

#include <algorithm>

#include "solver/largest.h"

namespace svm {

std::optional<std::array<Index, 2>> movePair(WorkingSet& set, double gap) {
  Group group{};
  Largest riser{};
  double widest = gap;
  for (int g = 0; g < set.groups(); ++g) {
    const Largest top = largest(set.residual + set.rise, set.group(g));
    if (top.index < 0) continue;
    const double width = top.value - part(set.residual + set.fall, set.group(g)).minCoeff();
    if (width > widest) {
      widest = width;
      riser = top;
      group = set.group(g);
    }
  }
  if (group.size == 0) return std::nullopt;

  // Moving the pair (i, j) by t lowers the objective by t·difference − ½t²·curvature.
  const Index i = riser.index;
  const Array& first = set.column(i);
  const double flat = 1e-14 * std::abs(first[i]) + 1e-100;
  const auto differences = (riser.value - (set.residual + set.fall)).max(0.0);
  const auto curvatures = (first[i] + set.diagonal() - 2 * first).max(flat);
  const Index j = largest(differences.square() / curvatures, group).index;

  const Array& second = set.column(j);
  const double curvature = std::max(first[i] + second[j] - 2 * first[j], flat);
  const double step =
      std::min({(riser.value - set.residual[j]) / curvature, set.room(i, 1), set.room(j, -1)});
  set.move(i, step);
  set.move(j, -step);
  set.residual -= step * (first - second);
  set.record(i, step);
  set.record(j, step);
  return std::array{i, j};
}

}  // namespace svm
