#include "svm/error.h"

#include "checks.h"

namespace svm {
namespace {

std::string phrase(const Remedy& remedy) {
  const std::string target = remedy.option + (remedy.to ? " to " + text(*remedy.to) : "");
  switch (remedy.action) {
    case Remedy::Action::Raise:
      return "raise " + target;
    case Remedy::Action::Lower:
      return "lower " + target;
    case Remedy::Action::Enable:
      return "set " + remedy.option + " to true";
    case Remedy::Action::Change:
      break;
  }
  return "change " + target;
}

}  // namespace

Error Error::about(std::string_view name, std::optional<double> given, std::string_view mustBe) const {
  Error error = *this;
  error.option = name;
  error.value = given;
  error.rule = mustBe;
  return error;
}

Error Error::between(double earlier, double later) const {
  Error error = *this;
  error.classes = {earlier, later};
  return error;
}

Error Error::advising(std::vector<Remedy> advice) const {
  std::string message = what();
  for (std::size_t k = 0; k < advice.size(); ++k) {
    const bool last = k + 1 == advice.size();
    message += (k == 0 ? " To get a model, " : last ? ", or " : ", ") + phrase(advice[k]) + (last ? "." : "");
  }
  Error error(code, message);
  static_cast<Facts&>(error) = *this;
  error.remedies = std::move(advice);
  return error;
}

}  // namespace svm
