#pragma once

#include <array>
#include <cmath>

#include "conversions.h"

namespace svm::js {

/// A model's machines, one after another in a few arrays, as machines.ts reads them. With 256 classes there
/// are 32,640, and an object and three arrays for each would take longer than training them.
struct Machines {
  /// Where each machine's part of the next three begins, and where the last ends.
  Int32Array starts{emscripten::val::undefined()};
  Int32Array vectors{emscripten::val::undefined()};
  Float64Array coefficients{emscripten::val::undefined()};
  Uint8Array bounded{emscripten::val::undefined()};
  /// For each machine, its `kMachineNumbers` and then its margin, which is NaN where there is none.
  Float64Array numbers{emscripten::val::undefined()};
};

inline constexpr std::array kMachineNumbers{&Machine::bias,      &Machine::centredBias,
                                            &Machine::objective, &Machine::kktViolation,
                                            &Machine::slope,     &Machine::intercept};

template <class Scalar>
TypedArray<Scalar> joined(const std::vector<Machine>& machines, std::vector<Scalar> Machine::* list,
                          const Indexes& starts) {
  TypedArray<Scalar> all(emscripten::val::take_ownership(newArray(kKind<Scalar>, starts.back())));
  for (std::size_t m = 0; m < machines.size(); ++m)
    copyPartOut(kKind<Scalar>, (machines[m].*list).data(), starts[m + 1] - starts[m], all.as_handle(),
                starts[m]);
  return all;
}

template <class Scalar>
void split(const TypedArray<Scalar>& all, const Indexes& starts, std::vector<Machine>& machines,
           std::vector<Scalar> Machine::* list) {
  for (std::size_t m = 0; m < machines.size(); ++m) {
    (machines[m].*list).resize(starts[m + 1] - starts[m]);
    copyPartIn(kKind<Scalar>, (machines[m].*list).data(), starts[m + 1] - starts[m], all.as_handle(),
               starts[m]);
  }
}

inline Machines toJs(const std::vector<Machine>& machines) {
  Indexes starts(machines.size() + 1);
  Array numbers(std::ssize(machines) * (std::ssize(kMachineNumbers) + 1));
  Index next = 0;
  for (std::size_t m = 0; m < machines.size(); ++m) {
    starts[m + 1] = starts[m] + std::ssize(machines[m].vectors);
    for (const auto number : kMachineNumbers) numbers[next++] = machines[m].*number;
    numbers[next++] = machines[m].margin.value_or(std::nan(""));
  }
  return {toJs(starts), joined(machines, &Machine::vectors, starts),
          joined(machines, &Machine::coefficients, starts), joined(machines, &Machine::bounded, starts),
          toJs(numbers)};
}

inline void fromJs(const Machines& from, std::vector<Machine>& machines) {
  const auto starts = read<Indexes>(from.starts);
  const auto numbers = read<Array>(from.numbers);
  machines.resize(starts.size() - 1);
  split(from.vectors, starts, machines, &Machine::vectors);
  split(from.coefficients, starts, machines, &Machine::coefficients);
  split(from.bounded, starts, machines, &Machine::bounded);
  const double* next = numbers.data();
  for (Machine& machine : machines) {
    for (const auto number : kMachineNumbers) machine.*number = *next++;
    if (const double margin = *next++; !std::isnan(margin)) machine.margin = margin;
  }
}

}  // namespace svm::js
