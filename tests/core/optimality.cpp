#include "support.h"

using namespace support;
using svm::KernelType;
using svm::Type;

namespace {

/// The largest violation of the optimality conditions, recomputed from the textbook's cases.
double violation(const svm::Model& model, const Data& data) {
  const svm::Machine& machine = model.machines[0];
  const Type type = model.parameters.type;
  svm::Array coefficients = svm::Array::Zero(data.x.rows());
  for (std::size_t k = 0; k < machine.vectors.size(); ++k)
    coefficients[model.support[machine.vectors[k]]] = machine.coefficients[k];
  // A ν-classification is the C-classification for the C at which Σα = νNC.
  double bound = type == Type::OneClassification ? 1 : model.parameters.cost;
  if (type == Type::NuClassification)
    bound = coefficients.abs().sum() / (model.parameters.nu * static_cast<double>(data.x.rows()));
  const auto bounded = [&](Index row) { return std::abs(coefficients[row]) >= bound * (1 - 1e-11); };
  CHECK(coefficients.abs().maxCoeff() <= bound * (1 + 1e-11));
  CHECK(std::ranges::equal(machine.vectors, machine.bounded, [&](Index vector, int flag) {
    return bounded(model.support[vector]) == (flag != 0);
  }));
  if (!svm::regresses(type))
    CHECK((coefficients * (svm::classifies(type) ? data.y : svm::Array(data.y.abs())) >= 0).all());
  const double sum =
      type == Type::OneClassification ? model.parameters.nu * static_cast<double>(data.x.rows()) : 0;
  CHECK(std::abs(coefficients.sum() - sum) <= 1e-9 * coefficients.abs().sum());

  double worst = 0;
  for (Index row = 0; row < data.x.rows(); ++row) {
    const double value = f(model, data.x, row);
    // Positive where the point is on the side that costs.
    double shortfall = -value;
    if (svm::classifies(type)) shortfall = 1 - data.y[row] * value;
    if (svm::regresses(type)) {
      const double miss = data.y[row] - value;
      shortfall = (coefficients[row] == 0 ? std::abs(miss) : std::copysign(1.0, coefficients[row]) * miss) -
                  model.tube;
    }
    if (!bounded(row)) worst = std::max(worst, shortfall);
    if (coefficients[row] != 0) worst = std::max(worst, -shortfall);
  }
  return worst;
}

void checkOptimal(const svm::Model& model, const Data& data) {
  REQUIRE(model.optimal);
  CHECK(violation(model, data) <= model.machines[0].kktViolation + 1e-12);
  CHECK(model.machines[0].kktViolation <= model.parameters.tolerance);
}

}  // namespace

TEST_CASE("every formulation is optimal under every kernel, within the violation that it reports") {
  unsigned seed = 0;
  for (const Type type : {Type::CClassification, Type::NuClassification, Type::OneClassification,
                          Type::EpsRegression, Type::NuRegression}) {
    for (const KernelType kernel : {KernelType::Radial, KernelType::Linear, KernelType::Polynomial,
                                    KernelType::Quadratic, KernelType::Sigmoid}) {
      for (const Index columns : {2, 7}) {
        ++seed;
        CAPTURE(seed);
        const Data data = wave(260, columns, seed, type);
        svm::Options options = unscaled(kernel, kernel == KernelType::Sigmoid ? 0.02 : 0.4, 5);
        options.type = type;
        // The classes overlap so much that a smaller ν would leave a line no margin.
        options.nu = type == Type::NuClassification ? 0.8 : 0.3;
        checkOptimal(svm::train(data.x, data.y, options), data);
      }
    }
  }
}

TEST_CASE("the settings for speed leave the answer optimal") {
  Data data = wave(900, 2, 7);
  svm::Options options = unscaled(KernelType::Radial, 20, 10);
  SUBCASE("a cache too small for the columns") { options.cacheSize = 0.01; }
  SUBCASE("no shrinking") { options.shrinking = false; }
  SUBCASE("a tolerance that float32 cannot reach") { options.tolerance = 1e-9; }
  SUBCASE("a huge cost") { options = unscaled(KernelType::Radial, 1, 1e6); }
  SUBCASE("a table") {
    data = wave(1100, 6, 7);
    options.gamma = 0.3;
    SUBCASE("whose columns do not all fit") { options.cacheSize = 1; }
    SUBCASE("at a tolerance that float32 cannot reach") { options.tolerance = 1e-7; }
  }
  checkOptimal(svm::train(data.x, data.y, options), data);
}

TEST_CASE("a warm start ends at an optimum of the new data") {
  Data data = wave(500, 2, 8);
  svm::Options options = unscaled(KernelType::Radial, 1, 10);
  const svm::Model earlier = svm::train(data.x, data.y, options);
  const Index moved = earlier.support[3];
  SUBCASE("a point moves") { data.x(moved, 0) += 0.5; }
  SUBCASE("a point changes class") { data.y[moved] *= -1; }
  SUBCASE("rows are removed") { data = {data.x.bottomRows(480), data.y.tail(480)}; }
  SUBCASE("the cost changes") { options.cost = 3; }
  SUBCASE("gamma changes") { options.gamma = 1.2; }
  checkOptimal(svm::train(data.x, data.y, options, &earlier), data);
}

TEST_CASE("the model does not depend on how the work is sliced") {
  const Data data = wave(1000, 5, 9);
  svm::Options options = unscaled(KernelType::Radial);
  SUBCASE("summed in float32") {}
  SUBCASE("started by smoothing") { options.kernel = KernelType::Linear; }
  svm::Training training(data.x, data.y, options);
  int slices = 1;
  while (!training.step(3000)) ++slices;
  CHECK(slices > 10);
  CHECK(training.take().machines[0].coefficients ==
        svm::train(data.x, data.y, options).machines[0].coefficients);
}

TEST_CASE("stepping ends at an optimum") {
  const Data data = wave(40, 2, 10);
  svm::Steps steps(data.x, data.y, unscaled(KernelType::Radial));
  svm::Step last;
  while (auto step = steps.next()) last = *step;
  CHECK(last.iteration > 10);
  checkOptimal(last.model, data);
}

TEST_CASE("repeated rows share their α among as few as can hold it") {
  const svm::Matrix x{{0}, {0}, {0}, {2}, {2}, {2}};
  const svm::Model model =
      svm::train(x, svm::Array{{0, 0, 0, 1, 1, 1}}, unscaled(KernelType::Linear, 1, 0.4));
  // By hand, each side needs α = ½: one row at the bound and one with the rest.
  std::vector<double> coefficients = model.machines[0].coefficients;
  std::ranges::sort(coefficients);
  REQUIRE(coefficients.size() == 4);
  CHECK(coefficients[2] == doctest::Approx(0.1));
  CHECK(coefficients[3] == doctest::Approx(0.4));
}

TEST_CASE("a whole class on the margin gives no more support vectors than it must") {
  // The small class is inside the large one, so w = 0. Each of its 30 rows has α = C, which 30 others
  // balance, and w = 0 takes at most one more for each column and one for the sum.
  Data data{normal(900, 2, 11), svm::Array::Constant(900, -1)};
  data.y.head(30) = 1;
  data.x.topRows(30) /= 2;
  const svm::Model model = svm::train(data.x, data.y, unscaled(KernelType::Linear));
  checkOptimal(model, data);
  CHECK(model.support.size() <= 30 + 30 + 3);
}
