#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "svm/matrix.h"
#include "svm/model.h"
#include "svm/options.h"

// The quantities that a lecture writes down and that training never needs to keep.
// Points come in the data's own units. Results are in the kernel's: scaled, a regression's y included.

namespace svm {

inline constexpr Index kMaxDualRows = 2000;
inline constexpr Index kMaxFeatures = 100'000;

inline constexpr std::uint8_t kFreeVector = 1;
inline constexpr std::uint8_t kBoundedVector = 2;

/// What follows from a model without computing its kernel.
struct Description {
  /// Whether the kernel is positive semidefinite, so that training is convex. It is unknown for a typed
  /// formula and for a precomputed matrix.
  std::optional<bool> definite;
  /// How many features its Φ has, which may be infinitely many, where that is known.
  std::optional<double> features;
  /// For each of Model::support: kFreeVector, kBoundedVector, or both where its machines differ.
  std::vector<std::uint8_t> supportKinds;
  /// ν-classification: for each machine, the ρ by which f has been divided.
  std::vector<double> rho;
};

/// y is what the model was trained on. Without it there is no ρ.
Description describe(const Model& model, const Array& y);

/// One machine's optimality conditions, with one entry in each array for each row that it was trained on.
struct Optimality {
  Indexes rows;
  Array y;      ///< ±1, or 1 for one class, or a regression's target.
  Array alpha;  ///< At least 0.
  Array bound;  ///< The most that α may be. For ν-classification, the C that gives the same f.
  Array score;  ///< y·f, or in a regression y − f.
  Array slack;
  std::vector<std::uint8_t> cases;  ///< 0 where α = 0, 2 where it is at its bound, and 1 between.
  Array biases;  ///< The b that would put the point on its margin. It is the true one only in case 1.
  /// 1/‖w‖, ½‖w‖², and the rest of the primal objective. An indefinite kernel has none of these six, and a
  /// formula or a matrix has them only where it passes Mercer's test on the machine's rows.
  std::optional<double> margin;
  std::optional<double> norm;
  std::optional<double> penalty;
  std::optional<double> primal;
  std::optional<double> dual;  ///< As a maximum, so never above the primal.
  std::optional<double> gap;
};

/// x and y are what the model was trained on.
Optimality optimality(const Model& model, Index machine, const Matrix& x, const Array& y);

/// f at one place, term by term, in the order of Machine::vectors.
struct Shares {
  Array kernel;
  Array shares;  ///< coefficient·K.
  double sum = 0;
  double f = 0;  ///< sum + bias.
};

Shares shares(const Model& model, Index machine, const Matrix& place);

/// w = Σ α·y·x, for the linear kernel.
Array normal(const Model& model, Index machine);

/// Qₙₘ = yₙ·yₘ·K(xₙ, xₘ) for any points, with a sign for each.
Matrix dualMatrix(const Model& model, const Matrix& x, const Array& signs);

/// For a second-order kernel, f = height − plane: the height is f's terms of second order, and the plane is
/// linear in x. One row a point: its height, then the plane's there.
Matrix lift(const Model& model, Index machine, const Matrix& x);

/// The transform Φ of two points, written out. The Gaussian's is cut after the order `degree`.
struct Expansion {
  /// One row a feature: the columns that it multiplies together, then −1s.
  Matrix factors;
  Array weights;  ///< What multiplies that product. The Gaussian's exp(−γ‖x‖²) comes on top.
  Array first;
  Array second;
  Array products;
  double product = 0;  ///< Φ(x)·Φ(x′).
  double kernel = 0;   ///< K(x, x′), from its own formula.
};

Expansion expand(const Parameters& parameters, const Scaling& scaling, const Matrix& pair);

struct Effort {
  double features = 0;
  double direct = 0;  ///< Multiplications for two transforms and their inner product, at one an entry each.
  double trick = 0;   ///< Multiplications for K: one a column, and one a degree.
};

Effort effort(const Parameters& parameters, Index columns);

}  // namespace svm
