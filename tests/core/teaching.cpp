#include <doctest/doctest.h>

#include <cmath>

#include "svm/svm.h"

namespace {

using doctest::Approx;

/// Worked by hand: w = (1, −1), b = −1 and α = (½, ½, 1, 0).
struct ByHand {
  svm::Matrix x{{0, 0}, {2, 2}, {2, 0}, {3, 0}};
  svm::Array y{{-1, -1, 1, 1}};

  [[nodiscard]] svm::Model train(double cost) const {
    svm::Options options;
    options.kernel = svm::KernelType::Linear;
    options.cost = cost;
    options.tolerance = 1e-9;
    options.scale = false;
    return svm::train(x, y, options);
  }
};

}  // namespace

TEST_CASE_FIXTURE(ByHand, "a hard margin has the α, w, Q and shares found by hand") {
  const svm::Model model = train(svm::kInfinity);
  const svm::Optimality found = svm::optimality(model, 0, x, y);
  CHECK(found.alpha.isApprox(svm::Array{{0.5, 0.5, 1, 0}}, 1e-8));
  CHECK(found.score.isApprox(svm::Array{{1, 1, 1, 2}}, 1e-8));
  CHECK(found.primal.value_or(0) == Approx(1));
  CHECK(found.dual.value_or(0) == Approx(1));
  CHECK(svm::normal(model, 0).isApprox(svm::Array{{1, -1}}, 1e-8));
  CHECK(svm::dualMatrix(model, x, y)(1, 3) == Approx(-6));
  CHECK(svm::shares(model, 0, svm::Matrix{{4, 1}}).shares.isApprox(svm::Array{{0, -5, 8}}, 1e-8));
}

TEST_CASE_FIXTURE(ByHand, "a soft margin pays for its slack, and still closes the gap") {
  const svm::Optimality found = svm::optimality(train(0.1), 0, x, y);
  CHECK(found.slack.sum() > 1);
  CHECK(found.penalty.value_or(0) == Approx(0.1 * found.slack.sum()));
  CHECK(std::abs(found.gap.value_or(1)) < 1e-8);
}

TEST_CASE("a polynomial's features have the kernel as their inner product") {
  svm::Parameters parameters;
  parameters.kernel = svm::KernelType::Polynomial;
  parameters.gamma = 0.5;
  parameters.coef0 = 2;
  parameters.degree = 4;
  const svm::Scaling none{svm::Array::Zero(3), svm::Array::Ones(3)};
  const svm::Expansion phi = svm::expand(parameters, none, svm::Matrix{{1, 2, 3}, {3, -2, 1}});
  CHECK(phi.first.size() == 35);
  CHECK((phi.first * phi.second).sum() == Approx(81));
  CHECK(phi.kernel == Approx(81));
}

TEST_CASE_FIXTURE(ByHand, "a machine that the model lacks is an error") {
  CHECK_THROWS_AS(svm::optimality(train(1), 1, x, y), svm::Error);
}
