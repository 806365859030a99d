#include "job.h"
#include "record.h"

namespace svm::js {

EMSCRIPTEN_DECLARE_VAL_TYPE(Cells)
EMSCRIPTEN_DECLARE_VAL_TYPE(NextStep)
EMSCRIPTEN_DECLARE_VAL_TYPE(TakenModel)

namespace {

struct TrainingJob : Job<Training> {
  std::optional<bool> start(const Rows& x, const Float64Array& y, const Request& request,
                            const std::optional<Model>& warmStart) {
    return begin(x, y, request, warmStart ? &*warmStart : nullptr);
  }
  /// Embind copies a Model that it is given by value, and takes over one that it is given by pointer.
  std::optional<TakenModel> take() {
    return guard([&] {
      auto model = std::make_unique<Model>(work_->take());
      // JavaScript has the training rows, and points.ts copies wide ones only if they are needed.
      constexpr Index kWide = 16;
      if (model->supportVectors.cols() >= kWide)
        model->supportVectors.resize(0, model->supportVectors.cols());
      return TakenModel(emscripten::val(std::move(model)));
    });
  }
};

struct Cell {
  double error = 0;
  double dispersion = 0;
  std::optional<Failure> failure;
};

struct TuningJob : Job<Tuning> {
  std::optional<bool> start(const Rows& x, const Float64Array& y, const Request& request,
                            const Cells& cells) {
    return begin(x, y, request, emscripten::vecFromJSArray<Parameters>(cells));
  }
  [[nodiscard]] Index finished() const { return std::ssize(work_->results()); }
  [[nodiscard]] Cell result(Index cell) const {
    const auto& [error, dispersion, failure] = work_->results()[cell];
    return {error, dispersion, failure ? std::optional(failureOf(*failure)) : std::nullopt};
  }
};

struct StepsJob : Job<Steps> {
  std::optional<bool> start(const Rows& x, const Float64Array& y, const Request& request) {
    return begin(x, y, request);
  }
  std::optional<NextStep> next() {
    return guard([&] {
      const std::optional<Step> step = work_->next();
      return NextStep(step ? emscripten::val(*step) : emscripten::val::null());
    });
  }
};

std::optional<Scaling> scalingOf(const Rows& x, const Float64Array& y, const Request& request) {
  return guard([&] { return scalingFor(read<Matrix>(x), read<Array>(y), optionsOf(request)); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(jobs) {
  emscripten::register_type<Cells>("Parameters[]");
  emscripten::register_type<NextStep>("Step | null");
  emscripten::register_optional<NextStep>();
  emscripten::register_type<TakenModel>("Model");
  emscripten::register_optional<TakenModel>();
  emscripten::register_optional<std::array<Index, 2>>();
  Record<Cell>("Cell")
      .field<&Cell::error>("error")
      .field<&Cell::dispersion>("dispersion")
      .field<&Cell::failure>("failure");
  Record<Step>("Step")
      .field<&Step::iteration>("iteration")
      .field<&Step::pair>("pair")
      .field<&Step::objective>("objective")
      .field<&Step::violation>("violation")
      .field<&Step::model>("model");

  registerJob<TrainingJob>("Training").function("take", &TrainingJob::take);
  registerJob<TuningJob>("Tuning")
      .function("finished", &TuningJob::finished)
      .function("result", &TuningJob::result);
  emscripten::class_<StepsJob>("Steps")
      .constructor()
      .function("start", &StepsJob::start)
      .function("next", &StepsJob::next);
  emscripten::function("scaling", &scalingOf);
  emscripten::function("defaultRequest", &defaultRequest);
}

}  // namespace svm::js
