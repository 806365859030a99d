#include "kernel/lattice.h"
#include "kernel/rough_points.h"
#include "support.h"

using namespace support;

namespace {

/// Pixels from 0 to 255 over 255, measured from the first row's.
svm::Matrix pixels(Index rows, Index columns, unsigned seed) {
  const svm::Matrix x = (128 + 70 * normal(rows, columns, seed).array()).round().max(0.0).min(255.0) / 255;
  return x.rowwise() - x.row(0);
}

std::optional<svm::Lattice> latticeOf(const svm::Matrix& x) {
  return svm::Lattice::of(svm::byRows(x.data(), x.rows(), x.cols(), x.rows()), x.cols());
}

svm::Points widePoints(const svm::Options& options, const svm::Matrix& x) {
  svm::Points points(svm::makeKernel(options), x);
  points.share({svm::allIndexes(x.rows())}, 0);
  REQUIRE(points.table() != nullptr);
  return points;
}

/// Between some rows of x and `count` others, which are its own rows if `others` is x.
void checkValues(const svm::Options& options, const svm::Matrix& x, const svm::Matrix& others, Index count) {
  const svm::Indexes rows{5, 0, x.rows() - 1, 5, 17, 3, 40};
  const svm::Points all = widePoints(options, x);
  const svm::Points points = all.subset(rows);
  const svm::Points targets = &others == &x ? all : svm::Points(all.kernel(), others);
  const svm::RoughPoints rough(points);
  svm::Matrix values(points.size(), count);
  Eigen::MatrixXf roughValues(points.size(), count);
  points.columns(targets, 1, values);
  rough.columns(targets, 1, roughValues);
  for (Index k = 0; k < count; ++k) {
    for (Index i = 0; i < points.size(); ++i) {
      const long double exact = kernel(options, x, rows[i], others, k + 1);
      const double size = points.norms()[i] * targets.norms()[k + 1];
      const double shares =
          rough.rounding(points.squaredNorms()[i]) + rough.rounding(targets.squaredNorms()[k + 1]);
      REQUIRE(std::abs(values(i, k) - exact) <= targets.rounding() * size);
      REQUIRE(std::abs(roughValues(i, k) - exact) <= shares * size);
    }
  }
}

}  // namespace

TEST_CASE("wide values are within their bounds, dense, sparse or on a lattice, at every ragged size") {
  const svm::Matrix dense = normal(45, 1101, 1);
  const svm::Matrix sparse = (normal(400, 301, 2).array() - 1).max(0.0);
  const svm::Matrix whole = pixels(45, 1101, 3);
  const svm::Matrix moreWhole = pixels(45, 1101, 4);
  for (const svm::KernelType type : {svm::KernelType::Linear, svm::KernelType::Radial}) {
    const svm::Options options = unscaled(type, 0.001);
    for (const Index count : {1, 4, 9, 35}) {
      checkValues(options, dense, dense, count);
      checkValues(options, sparse, sparse, count);
      checkValues(options, whole, whole, count);
      checkValues(options, whole, moreWhole, count);
      checkValues(options, whole, dense, count);
    }
  }
}

TEST_CASE("a lattice's float32 values are within their bound") {
  const svm::Matrix x = pixels(30, 1101, 5);
  const svm::Options options = unscaled(svm::KernelType::Polynomial, 0.003);
  const svm::Points points = widePoints(options, x);
  REQUIRE(points.table()->onLattice());
  const svm::RoughPoints rough(points);
  Eigen::ArrayXf values(x.rows());
  rough.column(7, values.data());
  for (Index i = 0; i < x.rows(); ++i) {
    REQUIRE(std::abs(values[i] - kernel(options, x, i, x, 7)) <=
            2 * rough.rounding(0) * points.norms()[i] * points.norms()[7]);
  }
}

TEST_CASE("a lattice's unit is the greatest common divisor of the cells") {
  CHECK(latticeOf(pixels(20, 100, 1)).value().unit == doctest::Approx(1.0 / 255).epsilon(1e-15));
  const svm::Matrix signs = normal(20, 100, 2).array().sign();
  CHECK(latticeOf(8 + 2 * signs.array()).value().unit == 2);
  CHECK(latticeOf(-0.3 * signs).value().unit == 0.3);
}

TEST_CASE("no lattice is found where its products would be inexact or overflow") {
  CHECK_FALSE(latticeOf(normal(20, 100, 1)));
  CHECK_FALSE(latticeOf(svm::Matrix::Zero(20, 100)));
  for (const double cell : {0.5 + 1e-11, 40'000.0, 65'536.0, 1e300}) {
    svm::Matrix x = normal(200, 100, 2).array().round() / 2;
    x(133, 57) = cell;
    CHECK_FALSE(latticeOf(x));
  }
  // Each cell fits in 16 bits, but a row's squares do not fit in 32.
  svm::Matrix large = normal(200, 100, 3).array().round();
  CHECK(latticeOf(large));
  large.row(9).head(3).setConstant(30'000);
  CHECK_FALSE(latticeOf(large));
}
