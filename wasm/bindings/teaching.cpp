#include "guard.h"
#include "record.h"

namespace svm::js {
namespace {

std::optional<Optimality> optimalityOf(const Model& model, int machine, const Rows& x,
                                       const Float64Array& y) {
  return guard([&] { return optimality(model, machine, read<Matrix>(x), read<Array>(y)); });
}

std::optional<Description> descriptionOf(const Model& model, const Float64Array& y) {
  return guard([&] { return describe(model, read<Array>(y)); });
}

std::optional<Shares> sharesAt(const Model& model, int machine, const Rows& place) {
  return guard([&] { return shares(model, machine, read<Matrix>(place)); });
}

std::optional<Float64Array> normalOf(const Model& model, int machine) {
  return guard([&] { return toJs(normal(model, machine)); });
}

std::optional<Float64Array> dualMatrixOf(const Model& model, const Rows& x, const Float64Array& signs) {
  return guard([&] { return toJs(dualMatrix(model, read<Matrix>(x), read<Array>(signs))).values; });
}

std::optional<Float64Array> liftOf(const Model& model, int machine, const Rows& x) {
  return guard([&] { return toJs(lift(model, machine, read<Matrix>(x))).values; });
}

std::optional<Expansion> expansionOf(const Parameters& parameters, const Scaling& scaling, const Rows& pair) {
  return guard([&] { return expand(parameters, scaling, read<Matrix>(pair)); });
}

std::optional<Effort> effortOf(const Parameters& parameters, int columns) {
  return guard([&] { return effort(parameters, columns); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(teaching) {
  using emscripten::function;
  emscripten::register_optional<Optimality>();
  emscripten::register_optional<Description>();
  emscripten::register_optional<Shares>();
  emscripten::register_optional<Expansion>();
  emscripten::register_optional<Effort>();
  Record<Optimality>("Optimality")
      .field<&Optimality::rows>("rows")
      .field<&Optimality::y>("y")
      .field<&Optimality::alpha>("alpha")
      .field<&Optimality::bound>("bound")
      .field<&Optimality::score>("score")
      .field<&Optimality::slack>("slack")
      .field<&Optimality::cases>("cases")
      .field<&Optimality::biases>("biases")
      .field<&Optimality::margin>("margin")
      .field<&Optimality::norm>("norm")
      .field<&Optimality::penalty>("penalty")
      .field<&Optimality::primal>("primal")
      .field<&Optimality::dual>("dual")
      .field<&Optimality::gap>("gap");
  Record<Description>("Description")
      .field<&Description::definite>("definite")
      .field<&Description::features>("features")
      .field<&Description::supportKinds>("supportKinds")
      .field<&Description::rho>("rho");
  Record<Shares>("Shares")
      .field<&Shares::kernel>("kernel")
      .field<&Shares::shares>("shares")
      .field<&Shares::sum>("sum")
      .field<&Shares::f>("f");
  Record<Expansion>("Expansion")
      .field<&Expansion::factors>("factors")
      .field<&Expansion::weights>("weights")
      .field<&Expansion::first>("first")
      .field<&Expansion::second>("second")
      .field<&Expansion::products>("products")
      .field<&Expansion::product>("product")
      .field<&Expansion::kernel>("kernel");
  Record<Effort>("Effort")
      .field<&Effort::features>("features")
      .field<&Effort::direct>("direct")
      .field<&Effort::trick>("trick");

  function("optimality", &optimalityOf);
  function("describe", &descriptionOf);
  function("shares", &sharesAt);
  function("normal", &normalOf);
  function("dualMatrix", &dualMatrixOf);
  function("lift", &liftOf);
  function("expand", &expansionOf);
  function("effort", &effortOf);
}

}  // namespace svm::js
