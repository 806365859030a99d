#include "kernel/kernels.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "kernel/types/custom.h"
#include "kernel/types/linear.h"
#include "kernel/types/polynomial.h"
#include "kernel/types/precomputed.h"
#include "kernel/types/quadratic.h"
#include "kernel/types/radial.h"
#include "kernel/types/sigmoid.h"
#include "kernel/types/truncated_radial.h"

namespace svm {
namespace {

template <class Function>
KernelFunction* make(const Parameters& parameters) {
  return new Function(parameters);
}

struct KernelRow {
  KernelType type;
  std::string_view name;
  KernelFunction* (*make)(const Parameters&);
};

constexpr std::array kKernels{
    KernelRow{KernelType::Radial, "radial", make<Radial>},
    KernelRow{KernelType::Linear, "linear", make<Linear>},
    KernelRow{KernelType::Polynomial, "polynomial", make<Polynomial>},
    KernelRow{KernelType::Sigmoid, "sigmoid", make<Sigmoid>},
    KernelRow{KernelType::Quadratic, "quadratic", make<Quadratic>},
    KernelRow{KernelType::TruncatedRadial, "truncated-radial", make<TruncatedRadial>},
    KernelRow{KernelType::Custom, "custom", make<Custom>},
    KernelRow{KernelType::Precomputed, "precomputed", make<Precomputed>},
};

}  // namespace

std::string_view nameOf(KernelType kernel) {
  for (const KernelRow& row : kKernels) {
    if (row.type == kernel) return row.name;
  }
  return {};
}

Kernel makeKernel(const Parameters& parameters) {
  return Kernel(std::ranges::find(kKernels, parameters.kernel, &KernelRow::type)->make(parameters));
}

}  // namespace svm
