#include "sum/rough_sum.h"

#include <algorithm>
#include <cmath>

#include "kernel/product.h"

namespace svm {

RoughSum::RoughSum(const Terms& terms)
    : sources_(terms.sources), weights_(Eigen::MatrixXf::Zero(4, terms.sources.size())), mass_(terms.mass()) {
  for (const auto& [source, function, weight] : terms.terms) {
    const double size = std::abs(weight) / mass_;
    weights_(0, source) = static_cast<float>(weight / mass_);
    weights_(1, source) = static_cast<float>(size);
    weights_(2, source) = static_cast<float>(size * sources_.rounding(terms.sources.squaredNorms()[source]));
  }
}

void RoughSum::evaluate(const Points& targets, Array& values, Array& errors) const {
  constexpr Index kTogether = 32;
  const RoughPoints rough(targets);
  const Index count = targets.size();
  Eigen::MatrixXf storage(count, kTogether);
  Eigen::MatrixXf part(count, weights_.rows());
  Eigen::MatrixXf sizes = Eigen::MatrixXf::Zero(count, 2);
  values.setZero(count);
  for (Index start = 0; start < sources_.size(); start += kTogether) {
    const Eigen::Map<Eigen::MatrixXf> block(storage.data(), count,
                                            std::min(kTogether, sources_.size() - start));
    rough.columns(sources_, start, block);
    multiplyTransposed(block, weights_.middleCols(start, block.cols()), part);
    for (Index i = 0; i < count; ++i) values[i] += part(i, 0);
    sizes += part.middleCols(1, 2);
  }
  values *= mass_;

  // A Gaussian is positive and its error is relative, so the sum of the terms' sizes is at hand for the
  // bound.
  const bool radial = std::holds_alternative<Radial>(targets.kernel());
  errors.resize(count);
  for (Index i = 0; i < count; ++i) {
    const double own = rough.rounding(targets.squaredNorms()[i]) + (kTogether + 4) * kRoughRoundoff;
    errors[i] =
        mass_ * (1e-12 + (radial ? 1.1 * (own * sizes(i, 0) + sizes(i, 1)) : 2 * own * targets.norms()[i]));
  }
}

}  // namespace svm
