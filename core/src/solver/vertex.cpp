#include "solver/vertex.h"

#include <algorithm>
#include <cmath>

#include "kernel/product.h"
#include "svm/options.h"

namespace svm {

Vertex::Vertex(const Matrix& rows, const Array& lower, const Array& upper, Array& beta)
    : rows_(rows), lower_(lower), upper_(upper), beta_(beta), slots_(rows.cols(), -1) {
  toBasis_.setZero(rows.cols(), rows.cols());
  for (Index c = 0; c < rows.cols(); ++c)
    toBasis_(c, c) = 1 / (rows.col(c).array().abs().maxCoeff() + std::sqrt(kTiny));
}

void Vertex::offer(Index v, double sign) {
  // A smaller part along the basis is only rounding.
  constexpr double kNegligible = 1e-8;
  Array parts(rows_.cols());
  multiplyTransposed(toBasis_, rows_.middleRows(v, 1), parts);
  Index axis = -1;
  Index blocking = -1;
  double step = sign > 0 ? upper_[v] - beta_[v] : beta_[v] - lower_[v];
  for (Index slot = 0; slot < parts.size(); ++slot) {
    const double speed = std::abs(parts[slot]);
    const Index other = slots_[slot];
    if (speed <= kNegligible) continue;
    if (other < 0) {
      if (axis < 0 || speed > std::abs(parts[axis])) axis = slot;
      continue;
    }
    const double room = sign * parts[slot] < 0 ? upper_[other] - beta_[other] : beta_[other] - lower_[other];
    if (room >= step * speed) continue;
    step = room / speed;
    blocking = slot;
  }
  if (axis >= 0) return exchange(axis, v, parts);

  const auto move = [&](Index k, double change) {
    beta_[k] = std::clamp(beta_[k] + change, lower_[k], upper_[k]);
  };
  for (Index slot = 0; slot < parts.size(); ++slot) {
    if (slots_[slot] >= 0) move(slots_[slot], -sign * parts[slot] * (slot == blocking ? kInfinity : step));
  }
  move(v, sign * (blocking < 0 ? kInfinity : step));
  if (blocking >= 0) exchange(blocking, v, parts);
}

void Vertex::exchange(Index slot, Index v, const Array& parts) {
  slots_[slot] = v;
  for (Index c = 0; c < toBasis_.cols(); ++c) {
    const double scaled = toBasis_(slot, c) / parts[slot];
    columnOf(toBasis_, c) -= scaled * parts;
    toBasis_(slot, c) = scaled;
  }
}

}  // namespace svm
