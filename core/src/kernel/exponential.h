#pragma once

#include "numeric.h"

namespace svm {

/// Replaces each t by exp(factor·t), to within three roundings. Results under 1e-304 are not resolved.
void exponentiate(Values t, double factor);

}  // namespace svm
