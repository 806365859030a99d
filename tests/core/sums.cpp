#include "kernel/exponential.h"
#include "kernel/product.h"
#include "sum/kernel_sum.h"
#include "sum/precise_sum.h"
#include "sum/rough_sum.h"
#include "support.h"

using namespace support;
using svm::KernelType;

TEST_CASE("the exponential is within its stated rounding of the standard library's") {
  const svm::Array t = svm::Array::LinSpaced(4001, -300, 300) * normal(4001, 1, 1).array().tanh().cube();
  svm::Array values = t;
  svm::exponentiate(svm::valuesOf(values), 1);
  Eigen::ArrayXf rough = (t / 10).cast<float>();
  const Eigen::ArrayXf arguments = rough;
  svm::exponentiateRoughly({rough.data(), rough.size()}, 1);
  for (Index i = 0; i < t.size(); ++i) {
    REQUIRE(std::abs(values[i] / std::exp(static_cast<long double>(t[i])) - 1) <=
            (5 + 2 * std::abs(t[i])) * svm::kRoundoff);
    const double argument = arguments[i];
    REQUIRE(std::abs(rough[i] / std::exp(argument) - 1) <=
            (8 + 2 * std::abs(argument)) * svm::kRoughRoundoff);
  }
}

TEST_CASE("the tiled product equals Eigen's at every ragged size") {
  for (const Index rows : {1, 3, 4, 7, 16, 17, 70}) {
    for (const Index columns : {1, 3, 4, 9}) {
      const svm::Matrix a = normal(rows, 5, 1);
      const svm::Matrix b = normal(columns, 5, 2);
      CHECK(svm::timesTransposed(a, b).isApprox(a.lazyProduct(b.transpose())));
    }
  }
}

TEST_CASE("every route of a kernel sum stays within the error that it states") {
  struct Case {
    KernelType kernel;
    double gamma;
    Index columns;
    bool expands;
  };
  for (const Case& test : {Case{KernelType::Radial, 0.02, 2, true},
                           {KernelType::Radial, 40, 2, true},
                           {KernelType::Radial, 3, 1, true},
                           {KernelType::Radial, 0.1, 9, false},
                           {KernelType::Radial, 2, 3, false},
                           {KernelType::Linear, 1, 6, true},
                           {KernelType::Polynomial, 2, 2, true},
                           {KernelType::Polynomial, 0.1, 30, false},
                           {KernelType::Quadratic, 1, 3, true},
                           {KernelType::Sigmoid, 0.7, 2, false}}) {
    CAPTURE(static_cast<int>(test.kernel));
    CAPTURE(test.gamma);
    const svm::Options options = unscaled(test.kernel, test.gamma);
    const svm::Points sources(svm::makeKernel(options), normal(301, test.columns, 3));
    const svm::Points targets(sources.kernel(), 2 * normal(37, test.columns, 4));
    const svm::Array weights = 100 * normal(301, 1, 5);
    const svm::Terms terms = svm::Terms::of(sources, weights);
    std::vector<long double> exact(targets.size());
    for (Index i = 0; i < targets.size(); ++i) {
      for (Index j = 0; j < sources.size(); ++j)
        exact[i] += weights[j] * kernel(options, targets.x(), i, sources.x(), j);
      const auto [values, errors, work] = svm::preciseSum(terms, targets, i);
      REQUIRE(std::abs(values[0] - exact[i]) <= errors[0]);
    }

    for (const double accuracy : {1.0, 1e-3, 1e-6}) {
      const svm::KernelSum sum(terms, sources, {100000, accuracy, 1e7});
      CHECK(sum.direct() != test.expands);
      const svm::Matrix values = sum.evaluate(targets);
      for (Index i = 0; i < targets.size(); ++i)
        REQUIRE(std::abs(values(i) - exact[i]) <= sum.error() * targets.norms()[i]);
      if (test.kernel == KernelType::Radial) CHECK(sum.error() <= accuracy);
    }
  }
}

namespace {

void checkRoughSum(KernelType type, double coef0, Index columns, double bytes) {
  CAPTURE(columns);
  svm::Options options = unscaled(type, 1 / static_cast<double>(columns));
  options.coef0 = coef0;
  svm::Matrix x = (normal(203, columns, 6).array() - 0.5).max(0.0);
  x.row(7) *= 12;
  const svm::Points points(svm::makeKernel(options), x);
  svm::RoughSum sum(points, bytes);
  svm::Array weights = svm::Array::Zero(x.rows());
  for (Index round = 0; round < 5; ++round) {
    weights.segment(20 * round, 101) = 50 * normal(101, 1, static_cast<unsigned>(7 + round));
    weights.segment(30 * round, 10) = 0;
    sum.aim(weights);
    for (svm::Budget budget{1}; !sum.step(budget);) budget = {1};
    for (Index i = 0; i < x.rows(); ++i) {
      long double exact = 0;
      for (Index j = 0; j < x.rows(); ++j) exact += weights[j] * kernel(options, x, i, x, j);
      REQUIRE(std::abs(sum.value(i) - exact) <= sum.error(i));
      if (type == KernelType::Radial) REQUIRE(sum.error(i) < 0.05);
      if (type == KernelType::Sigmoid && coef0 == 0 && i != 7) REQUIRE(sum.error(i) < 0.1);
    }
  }
}

}  // namespace

TEST_CASE("a float32 sum stays within its bound while its weights change") {
  // The smaller cache holds only 16 columns.
  for (const double bytes : {1e3, 1e7}) {
    for (const Index columns : {3, 40}) {
      checkRoughSum(KernelType::Radial, 0, columns, bytes);
      for (const double coef0 : {0, 1}) checkRoughSum(KernelType::Polynomial, coef0, columns, bytes);
    }
    for (const Index columns : {1, 2, 40}) {
      for (const double coef0 : {0, -2, 60}) checkRoughSum(KernelType::Sigmoid, coef0, columns, bytes);
    }
  }
}

TEST_CASE("products agree with Eigen's, whether or not most entries are 0") {
  for (const Index rows : {1, 3, 7, 41}) {
    for (const Index others : {1, 4, 11}) {
      for (const double floor : {-9.0, 0.8}) {
        const svm::Matrix a = normal(rows, 9, 1);
        const svm::Matrix b = (normal(others, 9, 2).array() - floor).max(0.0);
        CHECK((svm::timesTransposed(a, b) - a.lazyProduct(b.transpose())).norm() < 1e-11);
      }
    }
  }
}

TEST_CASE("the Gaussian grid's error bound for many sources is true, and far below one rounding for each") {
  constexpr Index kSources = 100'000;
  const svm::Options options = unscaled(KernelType::Radial, 1);
  const svm::Points sources(svm::makeKernel(options), normal(kSources, 1, 6));
  const svm::Points targets(sources.kernel(), normal(5, 1, 7));
  const svm::KernelSum sum(svm::Terms::of(sources, svm::Array::Ones(kSources)), sources, {kSources, 0, 1e7});
  CHECK(sum.error() < kSources * svm::kRoundoff * kSources / 10);
  const svm::Matrix values = sum.evaluate(targets);
  for (Index i = 0; i < targets.size(); ++i) {
    long double exact = 0;
    for (Index j = 0; j < kSources; ++j) exact += kernel(options, targets.x(), i, sources.x(), j);
    CHECK(std::abs(values(i) - exact) <= sum.error());
  }
}
