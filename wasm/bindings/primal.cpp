#include "svm/primal.h"

#include "job.h"
#include "record.h"

namespace svm::js {
namespace {

std::optional<Plane> planeOf(const Model& model, int machine) {
  return guard([&] { return plane(model, machine); });
}

std::optional<Trial> trialOf(const Rows& x, const Float64Array& signs, const Plane& line,
                             const Float64Array& costs, const Float64Array& scale) {
  return guard([&] {
    return tryLine(read<Matrix>(x), read<Array>(signs), line, read<Array>(costs), read<Array>(scale));
  });
}

std::optional<Int32Array> hullOf(const Rows& x) {
  return guard([&] { return toJs(convexHull(read<Matrix>(x))); });
}

std::optional<Float64Array> closestPointsOf(const Model& model, int machine) {
  return guard([&] { return toJs(closestPoints(model, machine)).values; });
}

std::optional<Float64Array> lossOf(int kind, const Float64Array& scores, double epsilon) {
  return guard([&] { return toJs(loss(static_cast<Loss>(kind), read<Array>(scores), epsilon)); });
}

std::optional<Ties> tiesOf(const Model& model, int machine, const Rows& x, const Float64Array& y) {
  return guard([&] { return ties(model, machine, read<Matrix>(x), read<Array>(y)); });
}

struct LogisticJob : Job<LogisticTraining> {
  std::optional<bool> start(const Model& model, int machine, const Rows& x, const Float64Array& y) {
    return guard([&] {
      work_ = std::make_unique<LogisticTraining>(model, machine, read<Matrix>(x), read<Array>(y));
      return true;
    });
  }
  std::optional<Model> take() {
    return guard([&] { return work_->take(); });
  }
};

}  // namespace

EMSCRIPTEN_BINDINGS(primal) {
  using emscripten::function;
  emscripten::register_optional<Int32Array>();
  emscripten::register_optional<Plane>();
  emscripten::register_optional<Trial>();
  emscripten::register_optional<Ties>();
  Record<Plane>("Plane").field<&Plane::w>("w").field<&Plane::bias>("bias");
  Record<Trial>("Trial")
      .field<&Trial::score>("score")
      .field<&Trial::slack>("slack")
      .field<&Trial::errors>("errors")
      .field<&Trial::margin>("margin")
      .field<&Trial::clearance>("clearance")
      .field<&Trial::norm>("norm")
      .field<&Trial::totalSlack>("totalSlack")
      .field<&Trial::penalty>("penalty")
      .field<&Trial::objective>("objective");
  Record<Ties>("Ties").field<&Ties::onMargin>("onMargin").field<&Ties::unique>("unique");

  function("plane", &planeOf);
  function("tryLine", &trialOf);
  function("convexHull", &hullOf);
  function("closestPoints", &closestPointsOf);
  function("loss", &lossOf);
  function("ties", &tiesOf);
  registerJob<LogisticJob>("LogisticTraining").function("take", &LogisticJob::take);
}

}  // namespace svm::js
