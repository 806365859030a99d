#include "solver/pivoting.h"

#include "support.h"

using namespace support;
using svm::KernelType;
using Result = svm::Pivoting::Result;

namespace {

/// A C-classification at α = `start`, with its kernel matrix from the textbook's formula.
struct Classification {
  Classification(const Data& data, const svm::Options& options, double start = 0, Index split = -1)
      : y(data.y),
        gram(svm::Matrix::NullaryExpr(
            y.size(), y.size(),
            [&](Index i, Index j) { return static_cast<double>(kernel(options, data.x, i, data.x, j)); })),
        set(svm::Points(svm::makeKernel(options), data.x), variables(options.cost, start, split),
            svm::allIndexes(y.size()), 1e7) {}

  [[nodiscard]] svm::Array times(const svm::Array& beta) const { return gram.lazyProduct(beta.matrix()); }

  [[nodiscard]] svm::Variables variables(double cost, double start, Index split) const {
    svm::Variables all{y, (cost * y).min(0),           (cost * y).max(0), y - times(start * y), y,
                       y, split < 0 ? y.size() : split};
    for (Index v = 0; v < y.size(); ++v) all.set(v, start * y[v]);
    return all;
  }

  /// The greatest residual that can rise, less the least that can fall.
  [[nodiscard]] double gap() const {
    const svm::Array residual = y - times(set.beta);
    return (residual + set.rise).maxCoeff() - (residual + set.fall).minCoeff();
  }

  svm::Array y;
  svm::Matrix gram;
  svm::WorkingSet set;
};

Result run(svm::Pivoting& pivoting, double gap) {
  svm::Budget unlimited{svm::kInfinity};
  Result result = Result::Moved;
  while (result == Result::Moved && pivoting.pivots() < 10'000) result = pivoting.step(gap, unlimited);
  return result;
}

void admit(svm::Basis& basis, Index k) {
  basis.propose(k);
  basis.admit(basis.curvature());
}

/// The basis must find the changes that move each member's f, against its reference's, by its residual.
void checkLevels(const svm::Basis& basis, const Classification& problem) {
  svm::Array changes(basis.size());
  basis.response(changes);
  changes = -changes;
  svm::Array beta = svm::Array::Zero(problem.y.size());
  for (Index i = 0; i < basis.size(); ++i) {
    beta[basis.members()[i]] += changes[i];
    beta[basis.referenceOf(basis.members()[i])] -= changes[i];
  }
  const svm::Array f = problem.times(beta);
  for (const Index k : basis.members()) {
    const Index reference = basis.referenceOf(k);
    const double wanted = problem.set.residual[k] - problem.set.residual[reference];
    CHECK(f[k] - f[reference] == doctest::Approx(wanted).epsilon(1e-8));
  }
}

}  // namespace

TEST_CASE("the basis solves its system as members and references come and go") {
  Classification problem(wave(40, 5, 30), unscaled(KernelType::Radial), 0.5, 20);
  svm::Basis basis(problem.set);
  basis.setReference(0);
  basis.setReference(20);
  for (Index k = 1; k < 15; ++k) {
    admit(basis, k);
    admit(basis, 20 + k);
  }
  problem.set.residual = normal(40, 1, 31).array();
  basis.proposeLevelling();
  checkLevels(basis, problem);
  for (const Index leaving : {7, 34, 0, 20, 1}) {
    basis.remove(leaving);
    checkLevels(basis, problem);
  }
  admit(basis, 7);
  CHECK(basis.size() == 24);

  svm::Basis next(problem.set);
  REQUIRE(next.restore(basis.save()));
  admit(next, 39);
  next.proposeLevelling();
  checkLevels(next, problem);
  problem.set.set(39, 0);
  CHECK(!svm::Basis(problem.set).restore(next.save()));
}

TEST_CASE("a candidate's curvature is its squared distance from the members' span") {
  const Data data{svm::Matrix{{1, 1}, {3, 1}, {2, 4}, {5, 7}}, svm::Array{{-1, 1, -1, 1}}};
  Classification problem(data, unscaled(KernelType::Linear));
  svm::Basis basis(problem.set);
  basis.setReference(0);
  admit(basis, 1);
  basis.propose(2);
  CHECK(basis.curvature() == doctest::Approx(9));
  basis.admit(basis.curvature());

  // From the reference, (4, 6) = 1·(2, 0) + 2·(1, 3).
  basis.propose(3);
  CHECK(std::abs(basis.curvature()) < 1e-12);
  svm::Array response(2);
  basis.response(response);
  CHECK(response[0] == doctest::Approx(-1));
  CHECK(response[1] == doctest::Approx(-2));
  basis.remove(2);
  CHECK(basis.curvature() == doctest::Approx(36));
}

TEST_CASE("pivoting alone finds the lecture's multipliers") {
  Classification problem({svm::Matrix{{0, 0}, {2, 2}, {2, 0}, {3, 0}}, svm::Array{{-1, -1, 1, 1}}},
                         unscaled(KernelType::Linear, 1, 10));
  svm::Pivoting pivoting(problem.set, std::nullopt);
  CHECK(run(pivoting, 1e-9) == Result::Converged);
  CHECK((problem.set.beta - svm::Array{{-0.5, -0.5, 1, 0}}).abs().maxCoeff() < 1e-12);
}

TEST_CASE("pivoting alone reaches the optimum, and its residuals are within their drift") {
  svm::Options options = unscaled(KernelType::Radial, 0.5, 1000);
  double start = 0;
  SUBCASE("with a basis large enough to list violators") {}
  SUBCASE("with a low rank") { options.kernel = KernelType::Linear; }
  SUBCASE("with an indefinite kernel") { options = unscaled(KernelType::Sigmoid, 0.3, 5); }
  SUBCASE("from a start at which every variable is free") { start = 1; }
  Classification problem(wave(200, 4, 32), options, start);
  const double sum = problem.set.beta.sum();
  svm::Pivoting pivoting(problem.set, std::nullopt);
  REQUIRE(run(pivoting, 1e-6) == Result::Converged);
  CHECK(problem.gap() <= 1.01e-6);
  CHECK(std::abs(problem.set.beta.sum() - sum) < 1e-8);
  CHECK((problem.set.beta >= problem.set.lower && problem.set.beta <= problem.set.upper).all());
  CHECK(((problem.y - problem.times(problem.set.beta) - problem.set.residual).abs() <= problem.set.drift())
            .all());
}

TEST_CASE("pivoting finds the ray that shows a hard margin to be impossible") {
  Classification problem({svm::Matrix{{0}, {1}, {3}}, svm::Array{{-1, 1, -1}}},
                         unscaled(KernelType::Linear, 1, svm::kInfinity));
  svm::Pivoting pivoting(problem.set, std::nullopt);
  REQUIRE(run(pivoting, 1e-9) == Result::Unbounded);
  // 1 = ⅔·0 + ⅓·3.
  const svm::Array ray = pivoting.ray();
  CHECK((ray / ray[1] - svm::Array{{-2.0 / 3, 1, -1.0 / 3}}).abs().maxCoeff() < 1e-12);
}
