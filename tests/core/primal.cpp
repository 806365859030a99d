#include <doctest/doctest.h>

#include <cmath>

#include "svm/svm.h"

namespace svm {
namespace {

/// The widest margin is the band |x₁| ≤ 1. The last two points could take the second one's place.
struct Facing {
  Matrix x{{-1, 0}, {1, 0}, {-3, 1}, {1, 1}, {1, -1}};
  Array y{{-1, 1, -1, 1, 1}};

  [[nodiscard]] Model trained(double cost) const {
    Options options;
    options.kernel = KernelType::Linear;
    options.cost = cost;
    options.scale = false;
    options.tolerance = 1e-8;
    return train(x, y, options);
  }
};

TEST_CASE_FIXTURE(Facing, "a hard margin's line, hull and ties are those found by hand") {
  const Model model = trained(kInfinity);
  const Trial trial = tryLine(x, y, plane(model, 0), Array::Ones(5), Array::Ones(2));
  CHECK(trial.objective == doctest::Approx(0.5));
  CHECK(closestPoints(model, 0).isApprox(Matrix{{-1, 0}, {1, 0}}, 1e-6));
  CHECK(convexHull(x) == Indexes{2, 4, 3});
  CHECK(ties(model, 0, x, y).unique == false);
}

TEST_CASE_FIXTURE(Facing, "logistic regression's coefficients are C times the chances of the wrong class") {
  LogisticTraining training(trained(2), 0, x, y);
  while (!training.step(100)) {
  }
  const Model model = training.take();
  const Matrix f = decisionValues(model, x);
  for (Index i = 0; i < y.size(); ++i)
    CHECK(model.machines[0].coefficients[i] == doctest::Approx(2 * y[i] / (1 + std::exp(y[i] * f(i, 0)))));
}

TEST_CASE("cross-validated values rank two distant classes perfectly") {
  const Array y{{-1, 1, -1, 1, -1, 1}};
  CrossPrediction folds(Matrix{{0}, {10}, {1}, {11}, {2}, {12}}, y, {});
  CHECK(folds.step(kInfinity));
  CHECK(roc(folds.take().decisionValues.col(0), y).area == 1);
}

TEST_CASE("the Bayes rule of a disc and a square prefers each on its own ground") {
  const Mixture mixture{Matrix{{-1, 0}, {1, 0}}, Array{{0, 1}}, Array{{1, 1}},
                        Array{{0.5, 0}},         Array{{0, 1}}, 0.01};
  const BayesRule rule = bayes(mixture, Matrix{{-1, 0}, {-50, 0}, {1, 0}, {50, 0}});
  CHECK((rule.classes == Array{{0, 0, 1, 1}}).all());
  CHECK(rule.leads.allFinite());
}

}  // namespace
}  // namespace svm
