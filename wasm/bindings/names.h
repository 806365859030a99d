#pragma once

#include <emscripten/bind.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "svm/svm.h"

// An enumeration crosses to JavaScript by name. The generated types list the names, so TypeScript's own lists
// are checked against them.

namespace svm {

template <class Enum>
std::string_view lookUp(Enum value, std::initializer_list<std::pair<Enum, const char*>> names) {
  for (const auto& [candidate, name] : names) {
    if (candidate == value) return name;
  }
  return {};
}

inline std::string_view nameOf(Type type) {
  return lookUp(type, {{Type::CClassification, "C-classification"},
                       {Type::NuClassification, "nu-classification"},
                       {Type::OneClassification, "one-classification"},
                       {Type::EpsRegression, "eps-regression"},
                       {Type::NuRegression, "nu-regression"}});
}

inline std::string_view nameOf(ErrorCode code) {
  return lookUp(code, {{ErrorCode::InvalidInput, "invalid-input"},
                       {ErrorCode::NotSeparable, "not-separable"},
                       {ErrorCode::InfeasibleNu, "infeasible-nu"},
                       {ErrorCode::Overflow, "overflow"},
                       {ErrorCode::IllConditioned, "ill-conditioned"},
                       {ErrorCode::TooLarge, "too-large"},
                       {ErrorCode::TimeLimit, "time-limit"}});
}

inline std::string_view nameOf(Remedy::Action action) {
  using enum Remedy::Action;
  return lookUp(action, {{Raise, "raise"}, {Lower, "lower"}, {Enable, "enable"}, {Change, "change"}});
}

inline std::string_view nameOf(FieldOutput output) {
  using enum FieldOutput;
  return lookUp(output, {{Decision, "decision"}, {Probabilities, "probabilities"}, {Vote, "vote"}});
}

inline std::string_view nameOf(Formula::Operation operation) {
  using enum Formula::Operation;
  return lookUp(operation, {{Number, "number"}, {U, "u"},         {V, "v"},           {X, "x"},
                            {Gamma, "gamma"},   {Coef0, "coef0"}, {Degree, "degree"}, {Negate, "negate"},
                            {Sum, "sum"},       {Prod, "prod"},   {Exp, "exp"},       {Log, "log"},
                            {Sqrt, "sqrt"},     {Abs, "abs"},     {Sin, "sin"},       {Cos, "cos"},
                            {Tanh, "tanh"},     {Add, "+"},       {Subtract, "-"},    {Multiply, "*"},
                            {Divide, "/"},      {Power, "^"},     {Min, "min"},       {Max, "max"}});
}

namespace js {

/// A JavaScript value that the generated types know by what `register_type` calls it.
template <class Tag>
struct Typed : emscripten::val {
  explicit Typed(const emscripten::val& value) : emscripten::val(value) {}
};

/// The name of an enumeration's value by its number. It is empty past the last.
template <class Enum>
std::string_view nameAt(int number) {
  return nameOf(static_cast<Enum>(number));
}
using NameAt = std::string_view (*)(int);

inline std::vector<emscripten::val> stringsOf(NameAt name) {
  std::vector<emscripten::val> strings;
  for (int k = 0; !name(k).empty(); ++k)
    strings.push_back(emscripten::val::u8string(std::string(name(k)).c_str()));
  return strings;
}

/// The names as a TypeScript union.
inline std::string unionOf(NameAt name) {
  std::string type;
  for (int k = 0; !name(k).empty(); ++k) type.append(k == 0 ? "\"" : " | \"").append(name(k)).append("\"");
  return type;
}

/// The JavaScript strings of an enumeration's values. They are made once, so crossing decodes no text.
template <class Enum>
const std::vector<emscripten::val>& namesOf() {
  static const std::vector<emscripten::val> names = stringsOf(nameAt<Enum>);
  return names;
}

template <class Enum>
  requires std::is_enum_v<Enum>
Typed<Enum> toJs(Enum value) {
  return Typed<Enum>(namesOf<Enum>()[static_cast<std::size_t>(value)]);
}

/// The library has checked the name against `namesOf`.
template <class Enum>
  requires std::is_enum_v<Enum>
void fromJs(const Typed<Enum>& from, Enum& to) {
  const std::vector<emscripten::val>& names = namesOf<Enum>();
  std::size_t k = 0;
  while (k + 1 < names.size() && !names[k].strictlyEquals(from)) ++k;
  to = static_cast<Enum>(k);
}

template <class Enum>
void registerNames() {
  emscripten::register_type<Typed<Enum>>(unionOf(nameAt<Enum>).c_str());
}

}  // namespace js
}  // namespace svm
