#include "kernel/kernels.h"

namespace svm {

Enclosure KernelFunction::enclosure(std::span<const Enclosure> u, Operand v, double /*slip*/) const {
  using enum Formula::Operation;
  const auto exactly = [](double value) { return Enclosure{value, value}; };
  const auto scaled = [&](double factor, const Enclosure& a) {
    return enclose(Multiply, exactly(factor), a);
  };
  if (!taylor && !saturation && !series) return Enclosure::unknown();

  Enclosure s = exactly(0);
  for (Index c = 0; c < std::ssize(u); ++c) {
    const Enclosure term = taylor ? enclose(Power, enclose(Subtract, u[c], exactly(v(0, c))), exactly(2))
                                  : scaled(v(0, c), u[c]);
    s = enclose(Add, s, term);
  }
  if (gaussian) return enclose(Exp, scaled(-*gaussian, s), s);
  if (saturation)
    return enclose(Tanh, enclose(Add, scaled(saturation->gamma, s), exactly(saturation->coef0)), s);
  // Of the others, only the bend is known.
  const double bend =
      taylor ? *taylor * s.width() : enclose(Power, s, exactly(static_cast<double>(series->degree()))).bend;
  return {-kInfinity, kInfinity, std::max(bend, s.bend)};
}

}  // namespace svm
