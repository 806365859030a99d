#pragma once

#include <cmath>
#include <vector>

#include "kernel/points.h"

namespace svm {

/// Some functions Σ weight·K(x, source) that share their sources, as a model's machines do.
struct Terms {
  struct Term {
    Index source;
    Index function;
    double weight;
  };

  Points sources;
  std::vector<Term> terms;  ///< In order of source.
  Index functions = 1;

  /// One function, from the points whose weight is not 0.
  static Terms of(const Points& points, const Array& weights) {
    const Indexes chosen = nonZero(weights);
    std::vector<Term> terms(chosen.size());
    for (Index k = 0; k < std::ssize(chosen); ++k) terms[k] = {k, 0, weights[chosen[k]]};
    return {points.subset(chosen), std::move(terms)};
  }

  /// The largest Σ|weight|·norm of a function. Rounding errors are proportional to it.
  [[nodiscard]] double mass() const {
    Array masses = Array::Zero(functions);
    for (const auto& [source, function, weight] : terms)
      masses[function] += std::abs(weight) * sources.norms()[source];
    return masses.maxCoeff();
  }
};

}  // namespace svm
