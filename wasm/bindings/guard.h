#pragma once

#include <new>
#include <optional>
#include <string>
#include <type_traits>

#include "svm/error.h"

namespace svm::js {

struct Failure : Facts {
  ErrorCode code = ErrorCode::InvalidInput;
  std::string message;
};

inline Failure failureOf(const Error& error) { return {error, error.code, error.what()}; }

inline Failure& lastFailure() {
  static Failure failure;
  return failure;
}

/// An exception that left for JavaScript would not give back wasm's stack. So a failed call returns nothing,
/// and the library throws what `lastFailure` then holds.
template <class Work>
std::optional<std::invoke_result_t<Work>> guard(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    lastFailure() = failureOf(error);
  } catch (const std::bad_alloc&) {
    lastFailure() = failureOf(Error(ErrorCode::TooLarge, "The engine ran out of memory on this much data.")
                                  .advising({{Remedy::Action::Lower, "cacheSize"}}));
  }
  return std::nullopt;
}

}  // namespace svm::js
