#include "svm/overview.h"

#include "guard.h"
#include "record.h"

namespace svm::js {
namespace {

std::optional<Components> componentsOf(const Rows& x, bool scale) {
  return guard([&] { return principalComponents(read<Matrix>(x), scale); });
}

std::optional<Int32Array> bestColumnsOf(const Rows& x, const Float64Array& y, bool classes) {
  return guard([&] { return toJs(bestColumns(read<Matrix>(x), read<Array>(y), classes)); });
}

std::optional<Float64Array> importanceOf(const Model& model, const Rows& x) {
  return guard([&] { return toJs(importance(model, read<Matrix>(x))); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(overview) {
  emscripten::register_optional<Components>();
  emscripten::register_optional<Int32Array>();
  Record<Components>("Components")
      .field<&Components::center>("center")
      .field<&Components::scale>("scale")
      .field<&Components::first>("first")
      .field<&Components::second>("second")
      .field<&Components::shares>("shares");

  emscripten::function("principalComponents", &componentsOf);
  emscripten::function("bestColumns", &bestColumnsOf);
  emscripten::function("importance", &importanceOf);
}

}  // namespace svm::js
