#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "svm/matrix.h"
#include "svm/model.h"

// The primal side of the problem: lines, hulls and losses. Points and lines are in the data's own units.

namespace svm {

/// The most rows for which α's uniqueness is looked into, counting only those on the margin.
inline constexpr Index kMaxTies = 300;
/// Logistic regression keeps rows × the kernel matrix's rank numbers, so any kernel can have 2,000 rows.
inline constexpr Index kMaxFactorValues = 4'000'000;

/// f(x) = w·x + bias.
struct Plane {
  Array w;
  double bias = 0;
};

/// A linear machine's f in the data's units, a regression's y included.
Plane plane(const Model& model, Index machine);

/// What a line costs in the primal problem.
struct Trial {
  Array score;  ///< y·f.
  Array slack;
  double errors = 0;     ///< How many points are not on their own side.
  double margin = 0;     ///< 1/‖w‖, in scaled units.
  double clearance = 0;  ///< The widest margin that no point would enter. Negative where there are errors.
  double norm = 0;       ///< ½‖w‖².
  double totalSlack = 0;
  double penalty = 0;  ///< Σ cost·slack. Infinite where a hard margin has any slack.
  double objective = 0;
};

/// `signs` are ±1, and `costs` has one for each row. The margin is measured in x / scale.
Trial tryLine(const Matrix& x, const Array& signs, const Plane& line, const Array& costs, const Array& scale);

/// The rows at the corners of the convex hull of points in a plane, anticlockwise.
Indexes convexHull(const Matrix& x);

/// Each class's support vectors, averaged with the weights α: one row for the earlier class, one for the
/// later. For a linear hard margin, these are the nearest points of the two classes' convex hulls.
Matrix closestPoints(const Model& model, Index machine);

enum class Loss : std::uint8_t { Hinge, Logistic, ZeroOne, EpsilonInsensitive };

/// The loss at each score: y·f, or for the ε-insensitive loss y − f.
Array loss(Loss kind, const Array& scores, double epsilon);

struct Ties {
  std::vector<std::uint8_t> onMargin;  ///< For each of Optimality::rows, within the tolerance.
  /// Whether no other α gives the same f. Unknown for an indefinite kernel, and past kMaxTies.
  std::optional<bool> unique;
};

/// x and y are what the model was trained on.
Ties ties(const Model& model, Index machine, const Matrix& x, const Array& y);

/// Minimises ½‖w‖² + Σ C·log(1 + exp(−y·f)) with one machine's rows, kernel, scaling and C, a bounded amount
/// of work at a time. x and y are what the model was trained on.
class LogisticTraining {
 public:
  LogisticTraining(const Model& model, Index machine, const Matrix& x, const Array& y);
  ~LogisticTraining();

  /// Does about `work` units, each roughly a nanosecond. Returns whether it has finished.
  bool step(double work);
  [[nodiscard]] double progress() const;
  /// Call once, after finishing. The model has one machine, whose f is the log-odds of the later class.
  Model take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace svm
