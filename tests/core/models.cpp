#include "support.h"

using namespace support;
using svm::ErrorCode;
using svm::KernelType;

namespace {

Data threeClasses() {
  Data data = wave(150, 2, 11, svm::Type::EpsRegression);
  data.y = (data.y > 0.4).cast<double>() * 10 - (data.y < -0.4).cast<double>() * 5;
  return data;
}

svm::Matrix pixelCentres(const svm::View& view) {
  svm::Matrix centres(view.width * view.height, 2);
  for (Index pixel = 0; pixel < centres.rows(); ++pixel) {
    const auto [row, column] = std::div(pixel, view.width);
    centres(pixel, 0) = std::lerp(view.x[0], view.x[1],
                                  (static_cast<double>(column) + 0.5) / static_cast<double>(view.width));
    centres(pixel, 1) =
        std::lerp(view.y[1], view.y[0], (static_cast<double>(row) + 0.5) / static_cast<double>(view.height));
  }
  return centres;
}

}  // namespace

TEST_CASE("the field is within 0.001 of the kernel sum at every pixel") {
  const Data data = wave(50, 2, 12);
  const svm::View view{{-4, 3}, {-2, 3}, 83, 61};
  const svm::Matrix centres = pixelCentres(view);
  for (const KernelType kernel :
       {KernelType::Radial, KernelType::Linear, KernelType::Polynomial, KernelType::Sigmoid}) {
    for (const double gamma : {0.3, 8.0}) {
      const svm::Model model = svm::train(data.x, data.y, unscaled(kernel, gamma, 10));
      const Eigen::ArrayXf values = svm::field(model, view);
      double worst = 0;
      for (Index pixel = 0; pixel < values.size(); ++pixel) {
        const double exact = f(model, centres, pixel);
        worst = std::max(worst, std::abs(values[pixel] - exact) / std::max(1.0, std::abs(exact)));
      }
      CHECK(worst <= 0.001);
    }
  }
}

TEST_CASE("a field's votes and probabilities are the model's own") {
  const Data data = threeClasses();
  svm::Options options;
  options.probability = true;
  const svm::Model model = svm::train(data.x, data.y, options);
  CHECK(model.classes == std::vector<double>{-5, 0, 10});
  svm::View view{{-2, 2}, {-2, 2}, 45, 31};
  const svm::Matrix centres = pixelCentres(view);

  view.output = svm::FieldOutput::Vote;
  const Eigen::ArrayXf votes = svm::field(model, view);
  const svm::Array labels = svm::predict(model, centres);
  for (Index pixel = 0; pixel < labels.size(); ++pixel) {
    if (votes[labels.size() + pixel] > 0.01)
      REQUIRE(model.classes[static_cast<int>(votes[pixel])] == labels[pixel]);
  }

  view.output = svm::FieldOutput::Probabilities;
  const svm::Matrix expected = svm::probabilities(model, centres);
  CHECK((svm::field(model, view).cast<double>() - expected.reshaped().array()).abs().maxCoeff() < 0.005);
  CHECK((expected.rowwise().sum().array() - 1).abs().maxCoeff() < 1e-12);
}

TEST_CASE("leaving one out equals doing so by hand, and a grid's cell equals it too") {
  const Data data = wave(24, 2, 13, svm::Type::EpsRegression);
  svm::Options options;
  options.type = svm::Type::EpsRegression;
  options.tolerance = 1e-8;
  double squared = 0;
  for (Index out = 0; out < 24; ++out) {
    Data rest = data;
    rest.x.row(out) = data.x.row(23);
    rest.y[out] = data.y[23];
    const svm::Model model = svm::train(rest.x.topRows(23), rest.y.head(23), options);
    squared += std::pow(svm::predict(model, data.x.row(out))[0] - data.y[out], 2) / 24;
  }
  options.cross = 24;
  CHECK(svm::train(data.x, data.y, options).crossValidation.value().error == doctest::Approx(squared));
  CHECK(svm::tune(data.x, data.y, options, {options})[0].error == doctest::Approx(squared));
}

TEST_CASE("inseparable points give a witness whose hulls meet") {
  // The diagonals of the square cross.
  const svm::Matrix x{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
  const svm::Array y{{0, 1, 1, 0}};
  const auto error =
      errorOf([&] { svm::train(x, y, unscaled(KernelType::Linear, 1, svm::kInfinity)); }).value();
  CHECK(error.code == ErrorCode::NotSeparable);
  CHECK(error.rows == svm::Indexes{0, 1, 2, 3});
}

TEST_CASE("a gap that kernel values cannot show is ill-conditioned, not inseparable") {
  const svm::Matrix x{{-5}, {-4}, {-3}, {1}, {1 + 1e-10}};
  const svm::Array y{{0, 0, 0, 0, 1}};
  const auto error =
      errorOf([&] { svm::train(x, y, unscaled(KernelType::Linear, 1, svm::kInfinity)); }).value();
  CHECK(error.code == ErrorCode::IllConditioned);
}

TEST_CASE("bad input names its cause") {
  Data data = wave(20, 2, 14);
  svm::Options options;
  std::string cause;
  SUBCASE("NaN in x") {
    data.x(7, 1) = std::nan("");
    cause = "row 7";
  }
  SUBCASE("one class") {
    data.y.setOnes();
    cause = "one class";
  }
  SUBCASE("a negative gamma") {
    options.gamma = -1;
    cause = "gamma is -1";
  }
  const auto error = errorOf([&] { svm::train(data.x, data.y, options); }).value();
  CHECK(error.code == ErrorCode::InvalidInput);
  CHECK(std::string(error.what()).find(cause) != std::string::npos);
}

TEST_CASE("a model whose machine names a missing support vector is refused") {
  const Data data = threeClasses();
  svm::Model model = svm::train(data.x, data.y);
  svm::validate(model);
  model.machines[1].vectors.back() = model.supportVectors.rows();
  CHECK_THROWS_AS(svm::validate(model), svm::Error);
}
