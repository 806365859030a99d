#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "heap.h"
#include "names.h"
#include "svm/svm.h"

// Arrays cross as typed arrays, copied once. A view into wasm memory would die when the memory grows.

namespace svm::js {

EMSCRIPTEN_DECLARE_VAL_TYPE(Float64Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Float32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Int32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Uint8Array)

/// A matrix, row after row.
struct Rows {
  Float64Array values{emscripten::val::undefined()};
  int columns = 0;
};

template <class Scalar>
using TypedArray = std::conditional_t<std::is_floating_point_v<Scalar>,
                                      std::conditional_t<sizeof(Scalar) == 8, Float64Array, Float32Array>,
                                      std::conditional_t<sizeof(Scalar) == 1, Uint8Array, Int32Array>>;

/// A std::vector or an Eigen array of numbers.
template <class T>
concept Numbers = requires(T list) { list.resize(0); } && std::is_arithmetic_v<typename T::value_type> &&
                  !std::is_same_v<T, Matrix> && !std::is_same_v<T, std::string>;

template <Numbers T>
auto toJs(const T& list) {
  using Scalar = typename T::value_type;
  return TypedArray<Scalar>(
      emscripten::val::take_ownership(copyOut(kKind<Scalar>, list.data(), static_cast<int>(list.size()))));
}

template <Numbers T>
void fromJs(const emscripten::val& from, T& to) {
  to.resize(lengthOf(from.as_handle()));
  copyIn(kKind<typename T::value_type>, to.data(), from.as_handle());
}

inline Rows toJs(const Matrix& matrix) {
  Array rows(matrix.size());
  writeRows(matrix, rows.data());
  return {toJs(rows), static_cast<int>(matrix.cols())};
}

inline void fromJs(const Rows& from, Matrix& to) {
  const Index rows = from.columns > 0 ? lengthOf(from.values.as_handle()) / from.columns : 0;
  to.resize(rows, from.columns);
  // It comes in parts that stay in the processor's cache while they are turned into columns.
  constexpr Index kPartValues = 1 << 15;
  const Index most = std::min(rows, std::max<Index>(16, kPartValues / std::max(1, from.columns) / 8 * 8));
  Array part(most * from.columns);
  for (Index start = 0; start < rows; start += most) {
    const Index count = std::min(most, rows - start);
    copyPartIn(kKind<double>, part.data(), count * from.columns, from.values.as_handle(),
               start * from.columns);
    readRows(part.data(), to, start, count);
  }
}

/// A list of records. Its type must be registered as an array of theirs.
template <class T>
  requires std::is_class_v<T>
Typed<std::vector<T>> toJs(const std::vector<T>& list) {
  return Typed<std::vector<T>>(emscripten::val::array(list));
}

template <class T>
void fromJs(const Typed<std::vector<T>>& from, std::vector<T>& to) {
  to = emscripten::vecFromJSArray<T>(from);
}

/// Embind's own strings are typed as any of several kinds of bytes.
inline Typed<std::string> toJs(const std::string& text) {
  return Typed<std::string>(emscripten::val::u8string(text.c_str()));
}

inline void fromJs(const Typed<std::string>& from, std::string& to) { to = from.as<std::string>(); }

template <class T, class Js>
T read(const Js& from) {
  T to;
  fromJs(from, to);
  return to;
}

/// Options as JavaScript can spell them. Empty arrays stand for what is not given.
struct Request {
  Parameters parameters;
  bool scale = true;
  std::vector<std::uint8_t> scaledColumns;
  Scaling scaling;
  std::vector<double> classWeights;
  bool inverseWeights = false;
  bool balancedWeights = false;
  Array weights;
  bool probability = false;
  double cross = 0;
  double seed = 0;
  double cacheSize = 0;
  bool shrinking = false;
  double timeLimit = 0;
};

inline Options optionsOf(const Request& request) {
  Options options{request.parameters,  request.scale,     request.classWeights,
                  request.probability, request.cross,     request.seed,
                  request.cacheSize,   request.shrinking, request.timeLimit};
  options.weights = request.weights;
  if (request.balancedWeights) options.classWeights = BalancedWeights{};
  if (request.inverseWeights) options.classWeights = InverseWeights{};
  if (request.scaling.center.size() > 0) options.scale = request.scaling;
  if (!request.scaledColumns.empty()) {
    options.scale = std::vector<bool>(request.scaledColumns.begin(), request.scaledColumns.end());
  }
  return options;
}

inline Request defaultRequest() {
  const Options options;
  return {.parameters = options,
          .probability = options.probability,
          .cross = options.cross,
          .seed = options.seed,
          .cacheSize = options.cacheSize,
          .shrinking = options.shrinking,
          .timeLimit = options.timeLimit};
}

}  // namespace svm::js
