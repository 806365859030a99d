#pragma once

#include "numeric.h"

namespace svm {

/// Replaces each t by exp(factor·t), to within two roundings of the argument and five of the result.
/// Results are kept between 2⁻⁵⁰⁰ and 2⁵⁰⁰, so that their products are never slow subnormal numbers.
void exponentiate(Values t, double factor);

/// out = exp(factor·t) likewise, but over the whole range of float64, and 0 or ∞ beyond it.
void exponentiateFully(const ConstValues& t, double factor, double* out);

/// The same in float32, to within eight of its roundings, for results up to 2⁶⁰. None is under 2⁻⁶⁰.
void exponentiateRoughly(Eigen::Map<Eigen::ArrayXf> t, float factor);

}  // namespace svm
