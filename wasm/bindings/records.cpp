#include "guard.h"
#include "record.h"

namespace svm::js {

EMSCRIPTEN_BINDINGS(records) {
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<Float32Array>("Float32Array");
  emscripten::register_type<Int32Array>("Int32Array");
  emscripten::register_type<Uint8Array>("Uint8Array");
  emscripten::register_type<Typed<std::string>>("string");
  emscripten::register_type<Typed<std::vector<Remedy>>>("Remedy[]");
  registerNames<Type>();
  registerNames<KernelType>();
  registerNames<ErrorCode>();
  registerNames<Remedy::Action>();
  registerNames<FieldOutput>();
  emscripten::register_optional<Float64Array>();
  emscripten::register_optional<Float32Array>();
  emscripten::register_optional<bool>();
  emscripten::register_optional<double>();
  emscripten::register_optional<CrossValidation>();
  emscripten::register_optional<Failure>();
  emscripten::register_optional<Model>();
  emscripten::register_optional<Scaling>();

  Record<Rows>("Rows").field<&Rows::values>("values").field<&Rows::columns>("columns");

  Record<Remedy>("Remedy")
      .field<&Remedy::action>("action")
      .field<&Remedy::option>("option")
      .field<&Remedy::to>("to");

  Record<Failure>("Failure")
      .field<&Failure::code>("code")
      .field<&Failure::message>("message")
      .field<&Failure::rows>("rows")
      .field<&Failure::option>("option")
      .field<&Failure::value>("value")
      .field<&Failure::rule>("rule")
      .field<&Failure::classes>("classes")
      .field<&Failure::remedies>("remedies");

  Record<Parameters>("Parameters")
      .field<&Parameters::type>("type")
      .field<&Parameters::kernel>("kernel")
      .field<&Parameters::gamma>("gamma")
      .field<&Parameters::degree>("degree")
      .field<&Parameters::coef0>("coef0")
      .field<&Parameters::cost>("cost")
      .field<&Parameters::nu>("nu")
      .field<&Parameters::epsilon>("epsilon")
      .field<&Parameters::formula>("formula")
      .field<&Parameters::transform>("transform")
      .field<&Parameters::tolerance>("tolerance");

  Record<Scaling>("Scaling")
      .field<&Scaling::center>("center")
      .field<&Scaling::scale>("scale")
      .field<&Scaling::targetCenter>("targetCenter")
      .field<&Scaling::targetScale>("targetScale");

  Record<Request>("Request")
      .field<&Request::parameters>("parameters")
      .field<&Request::scale>("scale")
      .field<&Request::scaledColumns>("scaledColumns")
      .field<&Request::scaling>("scaling")
      .field<&Request::classWeights>("classWeights")
      .field<&Request::inverseWeights>("inverseWeights")
      .field<&Request::balancedWeights>("balancedWeights")
      .field<&Request::weights>("weights")
      .field<&Request::probability>("probability")
      .field<&Request::cross>("cross")
      .field<&Request::seed>("seed")
      .field<&Request::cacheSize>("cacheSize")
      .field<&Request::shrinking>("shrinking")
      .field<&Request::timeLimit>("timeLimit");

  Record<Machines>("Machines")
      .field<&Machines::starts>("starts")
      .field<&Machines::vectors>("vectors")
      .field<&Machines::coefficients>("coefficients")
      .field<&Machines::bounded>("bounded")
      .field<&Machines::numbers>("numbers");

  Record<CrossValidation>("CrossValidation")
      .field<&CrossValidation::error>("error")
      .field<&CrossValidation::folds>("folds");

  Record<Model>("Model")
      .field<&Model::parameters>("parameters")
      .field<&Model::optimal>("optimal")
      .field<&Model::scaling>("scaling")
      .field<&Model::origin>("origin")
      .field<&Model::mean>("mean")
      .field<&Model::rows>("rows")
      .field<&Model::classes>("classes")
      .field<&Model::classWeights>("classWeights")
      .field<&Model::weights>("weights")
      .field<&Model::support>("support")
      .field<&Model::supportVectors>("supportVectors")
      .field<&Model::machines>("machines")
      .field<&Model::tube>("tube")
      .field<&Model::threshold>("threshold")
      .field<&Model::degenerate>("degenerate")
      .field<&Model::probability>("probability")
      .field<&Model::sigma>("sigma")
      .field<&Model::crossValidation>("crossValidation");
}

}  // namespace svm::js
