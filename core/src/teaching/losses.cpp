#include <algorithm>
#include <cmath>

#include "checks.h"
#include "svm/primal.h"

namespace svm {
namespace {

double lossAt(Loss kind, double score, double epsilon) {
  switch (kind) {
    case Loss::Hinge:
      return std::max(0.0, 1 - score);
    case Loss::Logistic:
      // log(1 + exp(−score)), written so that exp cannot overflow.
      return std::max(0.0, -score) + std::log1p(std::exp(-std::abs(score)));
    case Loss::ZeroOne:
      return score > 0 ? 0 : 1;
    case Loss::EpsilonInsensitive:
      break;
  }
  return std::max(0.0, std::abs(score) - epsilon);
}

}  // namespace

Array loss(Loss kind, const Array& scores, double epsilon) {
  require(epsilon >= 0, "epsilon", epsilon, "at least 0");
  Array losses(scores.size());
  for (Index i = 0; i < scores.size(); ++i) {
    require(!std::isnan(scores[i]), "A score", scores[i], "a number");
    losses[i] = lossAt(kind, scores[i], epsilon);
  }
  return losses;
}

}  // namespace svm
