#include "verify/certificate.h"

#include <limits>

#include "model/scaling.h"
#include "sum/precise_sum.h"
#include "support.h"

using namespace support;
using svm::KernelType;
using svm::Type;
using Verdict = svm::Certificate::Verdict;

namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

/// A machine on unscaled data, with everything that the certificate needs to judge it.
struct Claim {
  svm::Points points;
  svm::Conditions conditions;
  svm::Machine machine;
  double tube = 0;

  [[nodiscard]] svm::Certificate judge(const svm::KnownSums* known = nullptr) const {
    svm::Certificate certificate(points, conditions, machine, tube, known);
    svm::Budget unlimited{svm::kInfinity};
    REQUIRE(certificate.step(unlimited));
    return certificate;
  }
  [[nodiscard]] std::size_t first(bool bounded) const {
    const auto found = std::ranges::find(machine.bounded, bounded ? 1 : 0);
    REQUIRE(found != machine.bounded.end());
    return found - machine.bounded.begin();
  }
};

Claim trained(Type type, KernelType kernel) {
  const Data data = wave(120, 3, 21, type);
  svm::Options options = unscaled(kernel, kernel == KernelType::Sigmoid ? 0.02 : 0.4, 3);
  options.type = type;
  options.nu = type == Type::NuClassification ? 0.81 : 0.31;
  const svm::Model model = svm::train(data.x, data.y, options);
  const svm::Array y = type == Type::OneClassification ? svm::Array::Zero(120) : data.y;
  const double bound = type == Type::NuClassification || type == Type::OneClassification ? 1 : options.cost;
  Claim claim{svm::kernelPoints(model, data.x),
              {type, options.nu, options.tolerance, y, svm::Array::Constant(120, bound)},
              model.machines[0],
              model.tube};
  for (Index& vector : claim.machine.vectors) vector = model.support[vector];
  return claim;
}

/// The lecture's four points, whose optimum is f = x₁ − x₂ − 1. The first is at the origin, so its norm is 0.
Claim byHand() {
  return {{svm::makeKernel(unscaled(KernelType::Linear)), svm::Matrix{{0, 0}, {2, 2}, {2, 0}, {3, 0}}},
          {Type::CClassification, 0.5, 0.001, svm::Array{{-1, -1, 1, 1}}, svm::Array::Constant(4, 10)},
          {{0, 1, 2}, {-0.5, -0.5, 1}, {0, 0, 0}, -1, -1}};
}

}  // namespace

TEST_CASE("the certificate measures a violation that is known by hand") {
  Claim claim = byHand();
  CHECK(claim.judge().violation() < 1e-13);
  claim.machine.centredBias += 0.0004;
  CHECK(claim.judge().verdict() == Verdict::Optimal);
  CHECK(claim.judge().violation() == doctest::Approx(0.0004));
  claim.machine.centredBias += 0.0007;
  CHECK(claim.judge().verdict() == Verdict::Violated);
}

TEST_CASE("the certificate passes a trained machine from nothing, and refuses it once corrupted") {
  for (const Type type : {Type::CClassification, Type::NuClassification, Type::OneClassification,
                          Type::EpsRegression, Type::NuRegression}) {
    for (const KernelType kernel : {KernelType::Radial, KernelType::Polynomial, KernelType::Sigmoid}) {
      CAPTURE(type);
      CAPTURE(kernel);
      const Claim sound = trained(type, kernel);
      CHECK(sound.judge().verdict() == Verdict::Optimal);
      const auto after = [&](const auto& corrupt) {
        Claim claim = sound;
        corrupt(claim, claim.machine);
        return claim.judge().verdict();
      };
      const std::size_t free = sound.first(false);
      const std::size_t bounded = sound.first(true);
      CHECK(after([&](Claim&, svm::Machine& m) { m.coefficients[free] *= 0.999; }) != Verdict::Optimal);
      CHECK(after([&](Claim&, svm::Machine& m) { m.coefficients[free] = kNaN; }) == Verdict::OutOfBox);
      CHECK(after([&](Claim&, svm::Machine& m) { m.coefficients[bounded] *= 1.001; }) == Verdict::OutOfBox);
      CHECK(after([&](Claim&, svm::Machine& m) { m.centredBias += 0.003; }) == Verdict::Violated);
      CHECK(after([&](Claim&, svm::Machine& m) { m.centredBias = kNaN; }) == Verdict::Violated);
      CHECK(after([&](Claim&, svm::Machine& m) { m.bounded[free] = 1; }) == Verdict::OutOfBox);
      CHECK(after([&](Claim&, svm::Machine& m) { std::ranges::fill(m.bounded, 0); }) == Verdict::Violated);
      CHECK(after([&](Claim& c, svm::Machine& m) { c.conditions.bounds[m.vectors[bounded]] *= 2; }) ==
            Verdict::OutOfBox);
      if (svm::regresses(type))
        CHECK(after([&](Claim& c, svm::Machine&) { c.tube += 0.003; }) == Verdict::Violated);
    }
  }
}

TEST_CASE("the certificate checks the sum of the coefficients, even where no row shows it") {
  Claim claim = byHand();
  claim.machine.coefficients[0] = -0.6;
  CHECK(claim.judge().verdict() == Verdict::WrongSum);
}

TEST_CASE("known sums save work, but cannot pass a wrong machine") {
  Claim claim = byHand();
  const svm::Array sums{{0, 0, 2, 3}};
  svm::KnownSums known{svm::Array{{-0.5, -0.5, 1, 0}}, sums, sums};
  SUBCASE("they leave nothing to sum") {
    svm::Budget none{0};
    CHECK(svm::Certificate(claim.points, claim.conditions, claim.machine, 0, &known).step(none));
    CHECK(!svm::Certificate(claim.points, claim.conditions, claim.machine, 0).step(none));
  }
  SUBCASE("those of other coefficients are not used") {
    claim.machine.coefficients = {-0.6, -0.4, 1};
    CHECK(claim.judge(&known).verdict() == Verdict::Violated);
  }
  SUBCASE("a NaN among them settles nothing") {
    claim.conditions.y[3] = -1;
    known.high[3] = kNaN;
    CHECK(claim.judge(&known).verdict() == Verdict::Violated);
  }
}

TEST_CASE("the certificate counts the rounding of a huge bias") {
  // f = 0.9x + 10¹⁵ + 1 is exactly 0.1 from y at both rows, but float64 has only eighths there.
  const double shift = 1e15;
  Claim claim{{svm::makeKernel(unscaled(KernelType::Linear)), svm::Matrix{{-1}, {1}}},
              {Type::EpsRegression, 0.5, 0.001, svm::Array{{0, 2}}, svm::Array::Constant(2, 10)},
              {{0, 1}, {-0.45, 0.45}, {0, 0}, 1, 1},
              0.1};
  CHECK(claim.judge().verdict() == Verdict::Optimal);
  claim.conditions.y += shift;
  claim.machine.centredBias += shift;
  CHECK(claim.judge().verdict() == Verdict::Violated);
}

TEST_CASE("twice the precision narrows a polynomial sum's bound, which still holds") {
  const svm::Matrix x = 3 * normal(40, 9, 22);
  const svm::Array weights = normal(40, 1, 23).array();
  for (const double coef0 : {0.0, 0.3, -0.3}) {
    svm::Options options = unscaled(KernelType::Polynomial, 0.7);
    options.coef0 = coef0;
    const svm::Points points(svm::makeKernel(options), x);
    const svm::Terms terms = svm::Terms::of(points, weights);
    for (Index row = 0; row < x.rows(); ++row) {
      long double exact = 0;
      for (Index k = 0; k < x.rows(); ++k) exact += weights[k] * kernel(options, x, row, x, k);
      const double plain = svm::preciseSum(terms, points, row).errors[0];
      const svm::PreciseSum refined = svm::preciseSum(terms, points, row, plain / 2);
      CHECK(refined.errors[0] < plain / 5);
      if constexpr (std::numeric_limits<long double>::digits > 53)
        CHECK(std::abs(refined.values[0] - exact) <= refined.errors[0]);
    }
  }
}
