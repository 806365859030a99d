#include "kernel/exponential.h"

namespace svm {

void exponentiate(Values t, double factor) { t = (factor * t).max(-700.0).min(700.0).exp(); }

}  // namespace svm
