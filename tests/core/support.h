#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "svm/svm.h"

namespace support {

using svm::Index;

struct Data {
  svm::Matrix x;
  svm::Array y;
};

inline svm::Matrix normal(Index rows, Index columns, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> draw;
  return svm::Matrix::NullaryExpr(rows, columns, [&] { return draw(random); });
}

/// Overlapping classes ±1 on either side of a wave, or for a regression the noisy wave itself.
inline Data wave(Index rows, Index columns, unsigned seed, svm::Type type = svm::Type::CClassification) {
  Data data{normal(rows, columns, seed), {}};
  data.y = (2 * data.x.col(0).array()).sin() + 0.5 * data.x.col(columns - 1).array() +
           0.3 * normal(rows, 1, seed + 1).array();
  if (!svm::regresses(type)) data.y = data.y.sign();
  return data;
}

/// The textbook formulas, in extended precision.
inline long double kernel(const svm::Parameters& p, const svm::Matrix& a, Index i, const svm::Matrix& b,
                          Index j) {
  long double product = 0;
  long double distance = 0;
  for (Index c = 0; c < a.cols(); ++c) {
    const long double left = a(i, c);
    product += left * b(j, c);
    distance += (left - b(j, c)) * (left - b(j, c));
  }
  const long double gamma = p.gamma.value_or(1);
  switch (p.kernel) {
    case svm::KernelType::Linear:
      return product;
    case svm::KernelType::Polynomial:
      return std::pow(p.coef0 + gamma * product, static_cast<int>(p.degree));
    case svm::KernelType::Sigmoid:
      return std::tanh(gamma * product + p.coef0);
    case svm::KernelType::Quadratic:
      return 1 + product + product * product;
    default:
      return std::exp(-gamma * distance);
  }
}

/// An unscaled model's first f, from its public numbers alone.
inline double f(const svm::Model& model, const svm::Matrix& x, Index row) {
  const svm::Machine& machine = model.machines[0];
  long double sum = machine.bias;
  for (std::size_t k = 0; k < machine.vectors.size(); ++k) {
    sum +=
        machine.coefficients[k] * kernel(model.parameters, x, row, model.supportVectors, machine.vectors[k]);
  }
  return static_cast<double>(sum);
}

inline svm::Options unscaled(svm::KernelType kernel, double gamma = 0.5, double cost = 1) {
  svm::Options options;
  options.kernel = kernel;
  options.gamma = gamma;
  options.coef0 = 1;
  options.cost = cost;
  options.scale = false;
  return options;
}

template <class Work>
std::optional<svm::Error> errorOf(const Work& work) {
  try {
    work();
  } catch (const svm::Error& error) {
    return error;
  }
  return std::nullopt;
}

}  // namespace support
