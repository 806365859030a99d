#include "solver/smoothing.h"
#include "solver/vertex.h"
#include "support.h"
#include "training/formulation.h"

using namespace support;

TEST_CASE("moving to a vertex keeps the sums, and leaves no more variables free than the rows' rank") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    // Five columns of rank three, with repeated rows.
    const svm::Matrix rows =
        normal(60, 3, seed).array().round().matrix().lazyProduct(normal(3, 5, seed + 50));
    const svm::Array lower = -normal(60, 1, seed + 100).array().abs();
    const svm::Array upper = lower + 2;
    const svm::Array start = lower + 1 + 0.9 * normal(60, 1, seed + 150).array().tanh();
    svm::Array beta = start;
    svm::Vertex vertex(rows, lower, upper, beta);
    for (Index v = 0; v < beta.size(); ++v) vertex.offer(v, v % 3 == 0 ? 1 : -1);
    CHECK(rows.transpose().lazyProduct((beta - start).matrix()).norm() < 1e-9);
    CHECK((beta >= lower && beta <= upper).all());
    CHECK((beta > lower && beta < upper).count() <= 3);
  }
}

TEST_CASE("smoothing puts nearly every variable where the solver ends without it") {
  const Data wavy = wave(600, 2, 12);
  svm::Task task;
  for (const double label : {-1.0, 1.0}) {
    task.earlier = std::ssize(task.rows);
    for (const Index row : svm::indexesWhere(600, [&](Index i) { return wavy.y[i] == label; }))
      task.rows.push_back(row);
  }
  task.weights = {1, 1};
  const Data data{svm::gather(wavy.x, task.rows), svm::gather(wavy.y, task.rows)};
  for (const svm::KernelType kernel : {svm::KernelType::Linear, svm::KernelType::Polynomial}) {
    svm::Options options = unscaled(kernel);
    const svm::Points points(svm::makeKernel(options), data.x);
    svm::Smoothing smoothing(points, svm::formulate(options, task));
    svm::Budget budget{svm::kInfinity};
    REQUIRE(smoothing.step(budget));
    svm::Array difference = smoothing.start().value_or(svm::Array::Zero(600));

    options.shrinking = false;
    const svm::Model model = svm::train(data.x, data.y, options);
    for (std::size_t k = 0; k < model.support.size(); ++k)
      difference[model.support[k]] -= model.machines[0].coefficients[k];
    CHECK(model.support.size() > 150);
    CHECK((difference != 0).count() <= 30);
  }
}
