#pragma once

#include <emscripten/bind.h>

#include <type_traits>
#include <utility>

#include "conversions.h"
#include "machines.h"

namespace svm::js {

/// An Embind value_object whose fields go through toJs and fromJs where those exist.
template <class Owner>
class Record {
 public:
  explicit Record(const char* name) : object_(name) {}

  template <auto Member>
  Record& field(const char* name) {
    if constexpr (requires(const Owner& owner) { toJs(owner.*Member); }) {
      using Js = decltype(toJs(std::declval<const Owner&>().*Member));
      object_.field(
          name, +[](const Owner& owner) -> Js { return toJs(owner.*Member); },
          +[](Owner& owner, const Js& value) { fromJs(value, owner.*Member); });
    } else {
      object_.field(name, Member);
    }
    return *this;
  }

 private:
  emscripten::value_object<Owner> object_;
};

}  // namespace svm::js
