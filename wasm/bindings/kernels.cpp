#include "guard.h"
#include "record.h"

namespace svm::js {
namespace {

std::optional<Mercer> mercerOf(const Rows& x, const Request& request) {
  return guard([&] { return mercer(read<Matrix>(x), optionsOf(request)); });
}

std::optional<Float64Array> kernelMatrixOf(const Rows& x, const Request& request) {
  return guard([&] { return toJs(kernelMatrix(read<Matrix>(x), optionsOf(request))).values; });
}

std::optional<Float32Array> kernelFieldOf(const Rows& x, const Request& request, const Rows& pin,
                                          const View& view) {
  return guard([&] {
    return toJs(field(similarityTo(read<Matrix>(pin), read<Matrix>(x), optionsOf(request)), view));
  });
}

std::optional<Float64Array> transformedRows(const Rows& x, const Parameters& parameters) {
  return guard([&] { return toJs(transformed(read<Matrix>(x), parameters)).values; });
}

std::optional<Typed<Equation>> equationOf(const Model& model, int machine) {
  return guard([&] {
    const std::optional<Equation> found = equation(model, machine);
    return Typed<Equation>(found ? emscripten::val(*found) : emscripten::val::null());
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(kernels) {
  using emscripten::function;
  registerNames<Formula::Operation>();
  emscripten::register_type<Typed<std::vector<Formula::Node>>>("FormulaPart[]");
  emscripten::register_type<Typed<std::vector<Formula>>>("Formula[]");
  emscripten::register_type<Typed<std::vector<Equation::Term>>>("EquationTerm[]");
  emscripten::register_type<Typed<Equation>>("Equation | null");
  emscripten::register_optional<Typed<Equation>>();
  emscripten::register_optional<Witness>();
  emscripten::register_optional<Asymmetry>();
  emscripten::register_optional<Mercer>();

  Record<Formula::Node>("FormulaPart")
      .field<&Formula::Node::operation>("operation")
      .field<&Formula::Node::value>("value");
  Record<Formula>("Formula").field<&Formula::nodes>("nodes").field<&Formula::text>("text");
  Record<Witness>("Witness")
      .field<&Witness::rows>("rows")
      .field<&Witness::coefficients>("coefficients")
      .field<&Witness::sum>("sum");
  Record<Asymmetry>("Asymmetry").field<&Asymmetry::rows>("rows").field<&Asymmetry::values>("values");
  Record<Mercer>("Mercer")
      .field<&Mercer::valid>("valid")
      .field<&Mercer::symmetric>("symmetric")
      .field<&Mercer::eigenvalues>("eigenvalues")
      .field<&Mercer::witness>("witness")
      .field<&Mercer::asymmetry>("asymmetry");
  Record<Equation::Term>("EquationTerm")
      .field<&Equation::Term::factors>("factors")
      .field<&Equation::Term::coefficient>("coefficient");
  Record<Equation>("Equation").field<&Equation::terms>("terms").field<&Equation::denominator>("denominator");

  function("mercer", &mercerOf);
  function("kernelMatrix", &kernelMatrixOf);
  function("kernelField", &kernelFieldOf);
  function("transformed", &transformedRows);
  function("equation", &equationOf);
}

}  // namespace svm::js
