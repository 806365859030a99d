#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "svm/matrix.h"

namespace svm {

enum class ErrorCode : std::uint8_t {
  InvalidInput,
  NotSeparable,
  InfeasibleNu,
  Overflow,
  IllConditioned,
  TooLarge
};

/// Every failure of the library. The message names the field or row, the value and the rule.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, Indexes rows = {})
      : std::runtime_error(message), code(code), rows(std::move(rows)) {}

  ErrorCode code;
  /// The rows at fault, from 0. For NotSeparable, points whose class hulls meet.
  Indexes rows;
};

}  // namespace svm
