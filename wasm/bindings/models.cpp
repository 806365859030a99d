#include <emscripten/heap.h>

#include "guard.h"
#include "record.h"

namespace svm::js {
namespace {

template <Matrix (*Compute)(const Model&, const Matrix&)>
std::optional<Float64Array> forEachRow(const Model& model, const Rows& x) {
  return guard([&] { return toJs(Compute(model, read<Matrix>(x))).values; });
}

std::optional<Float64Array> predictRows(const Model& model, const Rows& x) {
  return guard([&] { return toJs(predict(model, read<Matrix>(x))); });
}

std::optional<Float64Array> fittedRows(const Model& model, const Rows& x, const Float64Array& y) {
  return guard([&] { return toJs(fitted(model, read<Matrix>(x), read<Array>(y))); });
}

std::optional<double> errorOn(const Model& model, const Rows& x, const Float64Array& y) {
  return guard([&] { return predictionError(model, read<Matrix>(x), read<Array>(y)); });
}

std::optional<Float32Array> fieldOf(const Model& model, const View& view) {
  return guard([&] { return toJs(field(model, view)); });
}

std::optional<bool> validated(const Model& model) {
  return guard([&] {
    validate(model);
    return true;
  });
}

struct Limits {
  Index rows = kMaxRows;
  Index columns = kMaxColumns;
  Index values = kMaxValues;
  Index classes = kMaxClasses;
};

template <class Enum>
Typed<std::vector<Enum>> listOf() {
  return Typed<std::vector<Enum>>(emscripten::val::array(namesOf<Enum>()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  using emscripten::function;
  using emscripten::index;
  emscripten::value_array<std::array<double, 2>>("Range").element(index<0>()).element(index<1>());
  emscripten::value_array<std::array<Index, 2>>("Pair").element(index<0>()).element(index<1>());
  Record<View>("View")
      .field<&View::x>("x")
      .field<&View::y>("y")
      .field<&View::width>("width")
      .field<&View::height>("height")
      .field<&View::axes>("axes")
      .field<&View::at>("at")
      .field<&View::directions>("directions")
      .field<&View::output>("output");
  Record<Limits>("Limits")
      .field<&Limits::rows>("rows")
      .field<&Limits::columns>("columns")
      .field<&Limits::values>("values")
      .field<&Limits::classes>("classes");

  emscripten::register_type<Typed<std::vector<Type>>>("Parameters[\"type\"][]");
  emscripten::register_type<Typed<std::vector<KernelType>>>("Parameters[\"kernel\"][]");
  emscripten::register_type<Typed<std::vector<FieldOutput>>>("View[\"output\"][]");
  function("types", &listOf<Type>);
  function("kernels", &listOf<KernelType>);
  function("outputs", &listOf<FieldOutput>);

  function("decisionValues", &forEachRow<decisionValues>);
  function("probabilities", &forEachRow<probabilities>);
  function("predict", &predictRows);
  function("fitted", &fittedRows);
  function("predictionError", &errorOn);
  function("field", &fieldOf);
  function("validate", &validated);
  function("limits", +[] { return Limits{}; });
  function("lastFailure", +[] { return lastFailure(); });
  function("memory", +[] { return static_cast<double>(emscripten_get_heap_size()); });
}

}  // namespace svm::js
