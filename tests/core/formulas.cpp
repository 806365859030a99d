#include <cmath>

#include "support.h"
#include "svm/notation.h"

using support::errorOf;
using support::unscaled;

namespace {

/// The seven points of an exercise in Hsuan-Tien Lin's course, whose answers are worked out by hand.
svm::Matrix sevenPoints() { return svm::Matrix{{1, 0}, {0, 1}, {0, -1}, {-1, 0}, {0, 2}, {0, -2}, {-2, 0}}; }
svm::Array sevenSigns() { return svm::Array{{-1, -1, -1, 1, 1, 1, 1}}; }

svm::Options hardMargin(svm::KernelType kernel) {
  svm::Options options = unscaled(kernel, 1, svm::kInfinity);
  options.tolerance = 1e-9;
  return options;
}

}  // namespace

TEST_CASE("a formula, its matrix and a transform give the exercise's f") {
  using namespace svm::notation;
  const svm::Matrix place{{2, 3}};
  const double quadratic = (8 * 4 - 16 * 2 + 6 * 9 - 15) / 9.0;

  svm::Options typed = hardMargin(svm::KernelType::Custom);
  typed.formula = pow(1 + sum(u * v), 2);
  const svm::Model model = svm::train(sevenPoints(), sevenSigns(), typed);
  CHECK(svm::decisionValues(model, place)(0) == doctest::Approx(quadratic));
  CHECK(svm::equation(model, 0).value().denominator == 9);

  const svm::Model given = svm::train(svm::kernelMatrix(sevenPoints(), typed), sevenSigns(),
                                      hardMargin(svm::KernelType::Precomputed));
  svm::validate(given);
  const svm::Matrix values{{9, 16, 4, 1, 49, 25, 9}};
  CHECK(svm::decisionValues(given, values)(0) == doctest::Approx(quadratic));

  svm::Options lifted = hardMargin(svm::KernelType::Linear);
  lifted.transform = {pow(x[2], 2) - 2 * x[1] + 3, pow(x[1], 2) - 2 * x[2] - 3};
  CHECK(svm::decisionValues(svm::train(sevenPoints(), sevenSigns(), lifted), place)(0) ==
        doctest::Approx(2 * 8 - 9));
}

TEST_CASE("a formula with corners is shaded within 0.001, and its witness is found") {
  using namespace svm::notation;
  svm::Options options = unscaled(svm::KernelType::Custom, 1, 10);
  options.formula = exp(-parameter::gamma * sum(abs(u - v))) + cos(u[1] - v[1]);
  const svm::Model model = svm::train(sevenPoints(), sevenSigns(), options);
  constexpr svm::Index kSide = 45;
  const Eigen::ArrayXf shaded = svm::field(model, {{0, kSide / 10.0}, {-kSide / 10.0, 0}, kSide, kSide});
  svm::Matrix pixels(kSide * kSide, 2);
  for (svm::Index row = 0; row < kSide; ++row) {
    for (svm::Index column = 0; column < kSide; ++column)
      pixels.row(row * kSide + column) << (column + 0.5) / 10, -(row + 0.5) / 10;
  }
  CHECK((svm::decisionValues(model, pixels).array() - shaded.cast<double>()).abs().maxCoeff() < 1e-3);
  CHECK(svm::mercer(sevenPoints(), options).valid);

  options.formula = sum(abs(u - v));
  CHECK(svm::mercer(sevenPoints(), options).witness.value().rows.size() == 2);
}

TEST_CASE("a formula that does not suit its place is refused") {
  using namespace svm::notation;
  svm::Options options = unscaled(svm::KernelType::Custom);
  const svm::Formula::Node plus{svm::Formula::Operation::Add};
  for (const svm::Formula& formula : {svm::Formula(), u * v, u[3] * v[3], x[1], svm::Formula(plus, u[1])}) {
    options.formula = formula;
    CHECK(errorOf([&] { svm::train(sevenPoints(), sevenSigns(), options); }).value().option == "formula");
  }
}
