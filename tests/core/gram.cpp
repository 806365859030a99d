#include "kernel/gram.h"

#include "kernel/recent_values.h"
#include "kernel/rough_points.h"
#include "support.h"

using namespace support;

namespace {

/// A Gram of the made-up kernel i·j + i + j, which counts the values that it computes.
struct CountingGram {
  CountingGram(const std::vector<svm::Indexes>& classes, double bytes)
      : gram(classes, bytes, [this](svm::Places rows, svm::Places columns, std::span<double* const> out) {
          computed += std::ssize(rows) * std::ssize(columns);
          for (std::size_t k = 0; k < columns.size(); ++k) {
            for (std::size_t i = 0; i < rows.size(); ++i) out[k][i] = value(rows[i], columns[k]);
          }
        }) {}

  static double value(Index i, Index j) { return static_cast<double>(i * j + i + j); }

  void checkColumn(const svm::Indexes& rows, Index column) {
    svm::Array values(std::ssize(rows));
    gram.read(rows, gram.blocksOf(rows), std::array{column}, std::array{values.data()});
    for (Index i = 0; i < values.size(); ++i) REQUIRE(values[i] == value(rows[i], column));
  }

  Index computed = 0;
  svm::Gram<double> gram;
};

std::vector<svm::Indexes> dealt(Index rows, Index count) {
  std::vector<svm::Indexes> classes(count);
  for (Index row = 0; row < rows; ++row) classes[row % count].push_back(row);
  return classes;
}

}  // namespace

TEST_CASE("all the pairs of classes compute each kernel value once") {
  constexpr Index kRows = 200;
  const std::vector<svm::Indexes> classes = dealt(kRows, 4);
  CountingGram counting(classes, 1e6);
  for (const svm::Indexes& first : classes) {
    for (const svm::Indexes& second : classes) {
      for (const Index column : second) counting.checkColumn(first, column);
    }
  }
  CHECK(counting.computed == kRows * (kRows + 1) / 2);
}

TEST_CASE("a Gram without room for everything keeps the values within a class, and stays right") {
  const std::vector<svm::Indexes> classes = dealt(400, 8);
  CountingGram counting(classes, 40'000 * sizeof(double));
  CHECK_FALSE(counting.gram.holdsAll());
  for (std::size_t a = 0; a < classes.size(); ++a) {
    for (std::size_t b = a + 1; b < classes.size(); ++b) {
      svm::Indexes rows = classes[a];
      rows.insert(rows.end(), classes[b].begin(), classes[b].end());
      REQUIRE(counting.gram.makeRoom(rows));
      for (const Index column : rows) counting.checkColumn(rows, column);
    }
  }
  CHECK(counting.computed == 400 * 401 / 2);
  CHECK_FALSE(counting.gram.makeRoom(svm::allIndexes(400)));
}

TEST_CASE("recent values are computed once either way round, and stay right when they overflow") {
  Index computed = 0;
  svm::RecentValues recent(100, 30, [&](svm::Places rows, svm::Places columns, std::span<double* const> out) {
    computed += std::ssize(rows) * std::ssize(columns);
    for (std::size_t k = 0; k < columns.size(); ++k) {
      for (std::size_t i = 0; i < rows.size(); ++i) out[k][i] = CountingGram::value(rows[i], columns[k]);
    }
  });
  const auto check = [&](const svm::Indexes& rows, const svm::Indexes& columns) {
    svm::Matrix values(std::ssize(rows), std::ssize(columns));
    recent.read(rows, columns, svm::columnsOf(values));
    for (Index at = 0; at < values.size(); ++at)
      REQUIRE(values(at) == CountingGram::value(rows[at % values.rows()], columns[at / values.rows()]));
  };
  check(svm::consecutive(50, 10), {3, 7, 3});
  check(svm::consecutive(50, 10), {7});
  check({7, 3}, svm::consecutive(52, 5));
  CHECK(computed == 30);
  for (Index start = 0; start < 60; start += 7)
    check(svm::consecutive(start, 1 + start / 2), {start + 1, 99});
}

TEST_CASE("wide points give their values within their stated rounding, in float64 and float32") {
  using enum svm::KernelType;
  for (const svm::KernelType type : {Radial, Linear, Polynomial, Sigmoid}) {
    svm::Options options = unscaled(type, 0.004);
    options.coef0 = 1;
    const svm::Matrix x = normal(50, 250, 2);
    svm::Points points(svm::makeKernel(options), x);
    points.share({svm::allIndexes(50)}, 0);
    REQUIRE(points.table() != nullptr);
    const svm::RoughPoints rough(points);
    svm::Array values(50);
    Eigen::ArrayXf roughValues(50);
    points.column(7, values.data());
    rough.column(7, roughValues.data());
    for (Index i = 0; i < 50; ++i) {
      const long double exact = kernel(options, x, i, x, 7);
      const double size = points.norms()[i] * points.norms()[7];
      REQUIRE(std::abs(values[i] - exact) <= points.rounding() * size);
      REQUIRE(std::abs(roughValues[i] - exact) <=
              (rough.rounding(points.squaredNorms()[i]) + rough.rounding(points.squaredNorms()[7])) * size);
    }
  }
}
