#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "svm/matrix.h"

namespace svm {

enum class ErrorCode : std::uint8_t {
  InvalidInput,
  NotSeparable,
  InfeasibleNu,
  Overflow,
  IllConditioned,
  TooLarge,
  TimeLimit
};

/// A change to one option that may give a model.
struct Remedy {
  enum class Action : std::uint8_t { Raise, Lower, Enable, Change };

  Action action = Action::Change;
  std::string option;
  std::optional<double> to;  ///< A value that is known to work.
};

/// What an error's message says, as data, so that a caller can word it or act on it. Any part may be empty.
struct Facts {
  /// The rows at fault, from 0. For NotSeparable, points whose class hulls meet.
  Indexes rows;
  std::string option;
  std::optional<double> value;
  std::string rule;              ///< It completes "… must be".
  std::vector<double> classes;   ///< The labels of the pair that has no machine.
  std::vector<Remedy> remedies;  ///< The most promising first.
};

/// Every failure of the library. The message names the field or row, the value and the rule.
class Error : public std::runtime_error, public Facts {
 public:
  Error(ErrorCode code, const std::string& message, Indexes rows = {})
      : std::runtime_error(message), Facts{std::move(rows)}, code(code) {}

  // Each of these gives a copy with more facts.
  [[nodiscard]] Error about(std::string_view name, std::optional<double> given = {},
                            std::string_view mustBe = {}) const;
  [[nodiscard]] Error between(double earlier, double later) const;
  /// Also adds the advice to the message, as one sentence.
  [[nodiscard]] Error advising(std::vector<Remedy> advice) const;

  ErrorCode code;
};

}  // namespace svm
