#pragma once

#include <emscripten/val.h>

#include <type_traits>

// Copies between typed arrays and wasm memory, in heap.js. Through emscripten::val each would take five calls
// into JavaScript, which came to a quarter of a small training.

namespace svm::js {

/// A type's place in heap.js's list of views.
template <class Scalar>
constexpr int kKind = std::is_floating_point_v<Scalar> ? sizeof(Scalar) / 4 + 1 : sizeof(Scalar) / 4;

extern "C" {
int lengthOf(emscripten::EM_VAL array);
void copyIn(int kind, void* to, emscripten::EM_VAL array);
emscripten::EM_VAL copyOut(int kind, const void* from, int length);
/// The same for `length` entries of an array, from `start` on.
void copyPartIn(int kind, void* to, int length, emscripten::EM_VAL array, int start);
void copyPartOut(int kind, const void* from, int length, emscripten::EM_VAL array, int start);
emscripten::EM_VAL newArray(int kind, int length);
}

}  // namespace svm::js
