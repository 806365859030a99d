#pragma once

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
};

}  // namespace svm
