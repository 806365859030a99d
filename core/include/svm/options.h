#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "svm/formula.h"
#include "svm/matrix.h"

namespace svm {

enum class Type : std::uint8_t {
  CClassification,
  NuClassification,
  OneClassification,
  EpsRegression,
  NuRegression
};

enum class KernelType : std::uint8_t {
  Radial,
  Linear,
  Polynomial,
  Sigmoid,
  Quadratic,
  TruncatedRadial,
  Custom,      ///< Parameters::formula.
  Precomputed  ///< x is the matrix of K, and a point to predict is its values of K with the training rows.
};

/// As JavaScript spells it, or empty for a value that is no kernel.
std::string_view nameOf(KernelType kernel);

constexpr bool classifies(Type type) {
  return type == Type::CClassification || type == Type::NuClassification;
}
constexpr bool regresses(Type type) { return type == Type::EpsRegression || type == Type::NuRegression; }

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline constexpr Index kMaxRows = 1'000'000;
inline constexpr Index kMaxColumns = 10'000;
inline constexpr Index kMaxValues = 20'000'000;
inline constexpr Index kMaxClasses = 256;
/// Each row can have a coefficient in the machine of its class against every other.
inline constexpr Index kMaxCoefficients = 50'000'000;
inline constexpr Index kMaxFieldValues = 100'000'000;

/// What defines the problem. Names and defaults are those of R's e1071::svm.
struct Parameters {
  Type type = Type::CClassification;
  KernelType kernel = KernelType::Radial;
  std::optional<double> gamma;  ///< 1 / columns where absent. A model always has it.
  double degree = 3;
  double coef0 = 0;
  double cost = 1;  ///< kInfinity asks for the hard margin.
  double nu = 0.5;
  double epsilon = 0.1;
  double tolerance = 0.001;
  Formula formula;
  /// A formula in x for each coordinate of z = Φ(x), or none. It comes before scaling, and the kernel sees z.
  std::vector<Formula> transform;
  /// Training keeps a precomputed kernel's x here. Leave it null, as it is in every model.
  std::shared_ptr<const Matrix> matrix;

  bool operator==(const Parameters&) const = default;
};

/// The kernel sees (x − center) / scale, and a regression fits (y − targetCenter) / targetScale.
struct Scaling {
  Array center;
  Array scale;
  double targetCenter = 0;
  double targetScale = 1;
};

/// Weights each class by 1 / its number of rows.
struct InverseWeights {};
/// Weights each class by rows / (classes × its number of rows), as scikit-learn does.
struct BalancedWeights {};

struct Options : Parameters {
  /// Standardise every column or none, or the chosen ones, or as an earlier model did.
  std::variant<bool, std::vector<bool>, Scaling> scale = true;
  /// What multiplies the cost of each class, in sorted order. Empty means 1 for all.
  std::variant<std::vector<double>, InverseWeights, BalancedWeights> classWeights;
  bool probability = false;
  double cross = 0;  ///< Folds of cross-validation.
  double seed = 1;
  double cacheSize = 40;  ///< MB, for kernel columns and factorisations together.
  bool shrinking = true;
  double timeLimit = kInfinity;  ///< Milliseconds.
  Array weights;                 ///< For each row, what multiplies its bound on α. Empty means 1 for all.
};

}  // namespace svm
