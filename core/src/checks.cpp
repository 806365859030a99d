#include "checks.h"

#include <array>
#include <cmath>
#include <cstdio>

#include "formula/program.h"
#include "kernel/kernels.h"
#include "numeric.h"

namespace svm {
namespace {

// Every test is written so that NaN fails it.
bool positive(double value) { return value > 0 && value < kInfinity; }
bool whole(double value, double least, double most) {
  return value >= least && value <= most && value == std::floor(value);
}

std::string rowName(Index row, const char* of) {
  return "row " + std::to_string(row) + " of " + of + " (from 0)";
}

void checkLimit(Index count, Index limit, const char* what) {
  if (count <= limit) return;
  throw Error(ErrorCode::TooLarge, "x has " + std::to_string(count) + " " + what + ", and the limit is " +
                                       std::to_string(limit) + ".")
      .about("", static_cast<double>(count), "at most " + std::to_string(limit) + " " + what);
}

void checkRowWeights(const Options& options, Index rows) {
  if (options.weights.size() == 0) return;
  const auto refuse = [](const std::string& fault, Indexes at = {}) {
    return Error(ErrorCode::InvalidInput, fault, std::move(at)).about("weights");
  };
  if (options.type != Type::CClassification && options.type != Type::EpsRegression)
    throw refuse("weights multiply the cost, so only C-classification and eps-regression take them.");
  if (options.weights.size() != rows)
    throw refuse("x has " + text(rows) + " rows but weights has " + text(options.weights.size()) +
                 ": each row needs one.");
  for (Index row = 0; row < rows; ++row) {
    const double weight = options.weights[row];
    if (weight == 0 || positive(weight)) continue;
    throw refuse("The weight of " + rowName(row, "x") + " is " + text(weight) +
                     ", but it must be a finite number, 0 or more.",
                 {row});
  }
  if (options.weights.maxCoeff() == 0)
    throw refuse("All the weights are 0, which leaves no row to train on.");
}

void checkScale(const Options& options, Index columns) {
  const Index seen = coordinatesOf(options, columns);
  if (options.kernel == KernelType::Precomputed) return;
  if (const auto* chosen = std::get_if<std::vector<bool>>(&options.scale)) {
    require(std::ssize(*chosen) == seen, "The length of scale", static_cast<double>(chosen->size()),
            options.transform.empty() ? "the number of columns" : "the number of formulas in transform");
  } else if (const auto* scaling = std::get_if<Scaling>(&options.scale)) {
    checkScaling(*scaling, seen);
  }
}

}  // namespace

std::string rowsNamed(const Indexes& rows) {
  constexpr std::size_t kMostNamed = 6;
  std::string list = rows.size() == 1 ? "row " : "rows ";
  for (std::size_t k = 0; k < std::min(rows.size(), kMostNamed); ++k)
    list += (k == 0 ? "" : k + 1 == rows.size() ? " and " : ", ") + std::to_string(rows[k]);
  if (rows.size() > kMostNamed) list += " and " + std::to_string(rows.size() - kMostNamed) + " more";
  return list + " of x (from 0)";
}

void requireCoordinates(const Parameters& parameters) {
  if (parameters.kernel != KernelType::Precomputed) return;
  throw Error(ErrorCode::InvalidInput,
              "This needs the points' coordinates, and a precomputed kernel has none.")
      .about("kernel");
}

std::string text(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%.10g", value);
  return {digits.data(), static_cast<std::size_t>(length)};
}

void require(bool holds, std::string_view name, double value, std::string_view rule) {
  if (holds) return;
  throw Error(ErrorCode::InvalidInput,
              std::string(name) + " is " + text(value) + ", but it must be " + std::string(rule) + ".")
      .about(name.find(' ') == std::string_view::npos ? name : "", value, rule);
}

void checkParameters(const Parameters& p, Index columns) {
  checkFormulas(p, columns);
  if (!p.transform.empty()) requireCoordinates(p);
  const double gamma = p.gamma.value_or(1);
  require(positive(gamma), "gamma", gamma, "a finite number above 0");
  require(whole(p.degree, 0, 500) && p.degree >= makeKernel(p)->leastDegree, "degree", p.degree,
          "a whole number from 1 to 500");
  require(std::isfinite(p.coef0), "coef0", p.coef0, "a finite number");
  require(p.cost > 0, "cost", p.cost, "above 0, or Infinity for a hard margin");
  require(p.nu > 0 && p.nu <= 1, "nu", p.nu, "above 0 and at most 1");
  require(p.epsilon == 0 || positive(p.epsilon), "epsilon", p.epsilon, "a finite number, 0 or more");
  require(p.tolerance > 0 && p.tolerance <= 1, "tolerance", p.tolerance, "above 0 and at most 1");
  if (std::isfinite(p.cost)) return;
  const auto refuse = [&](const std::string& rule) {
    return Error(ErrorCode::InvalidInput, "cost is Infinity, but it must be " + rule + ".")
        .about("cost", p.cost, rule)
        .advising({{Remedy::Action::Lower, "cost"}});
  };
  if (regresses(p.type)) throw refuse("finite in a regression, which has no hard margin");
  if (p.type == Type::CClassification && makeKernel(p)->indefinite)
    throw refuse(
        "finite with the sigmoid kernel or a negative coef0: an indefinite kernel has no hard margin");
}

void checkScaling(const Scaling& scaling, Index columns) {
  for (const Index size : {scaling.center.size(), scaling.scale.size()}) {
    require(size == columns, "The length of scale", static_cast<double>(size), "the number of columns");
  }
  for (const double center : scaling.center)
    require(std::isfinite(center), "A center of scale", center, "finite");
  for (const double scale : scaling.scale)
    require(positive(scale), "A divisor of scale", scale, "finite and above 0");
  require(std::isfinite(scaling.targetCenter), "scale.target.center", scaling.targetCenter, "finite");
  require(positive(scaling.targetScale), "scale.target.scale", scaling.targetScale, "finite and above 0");
}

void checkPoints(const Matrix& x, Index columns) {
  if (x.cols() != columns) {
    throw Error(ErrorCode::InvalidInput, "Each row of x has " + std::to_string(x.cols()) +
                                             " columns, but the model has " + std::to_string(columns) + ".");
  }
  if (finite(x)) return;
  for (Index row = 0; row < x.rows(); ++row) {
    for (Index column = 0; column < columns; ++column) {
      if (std::isfinite(x(row, column))) continue;
      throw Error(ErrorCode::InvalidInput,
                  "In " + rowName(row, "x") + ", column " + std::to_string(column) + " is " +
                      text(x(row, column)) + ", but every value must be a finite number.",
                  {row});
    }
  }
}

void checkTargets(const Array& y, Index rows, Type type) {
  if (type == Type::OneClassification) return;
  if (y.size() != rows) {
    throw Error(ErrorCode::InvalidInput, "x has " + std::to_string(rows) + " rows but y has " +
                                             std::to_string(y.size()) + " values: each row needs one.");
  }
  if (finite(y) && (regresses(type) || (y == y.floor()).all())) return;
  for (Index row = 0; row < rows; ++row) {
    if (regresses(type) ? std::isfinite(y[row]) : whole(y[row], -1e300, 1e300)) continue;
    const char* rule = std::isfinite(y[row])
                           ? "a class must be text or a whole number. To fit a curve, set type "
                             "to \"eps-regression\"."
                           : "every value must be finite.";
    throw Error(ErrorCode::InvalidInput,
                "The value in " + rowName(row, "y") + " is " + text(y[row]) + ", but " + rule, {row});
  }
}

void checkTraining(const Matrix& x, const Array& y, const Options& options) {
  if (x.rows() == 0) throw Error(ErrorCode::InvalidInput, "x has no rows, and training needs some points.");
  if (x.cols() == 0) throw Error(ErrorCode::InvalidInput, "The rows of x have no columns.");
  checkParameters(options, x.cols());
  checkLimit(x.rows(), kMaxRows, "rows");
  checkLimit(x.cols(), kMaxColumns, "columns");
  checkLimit(x.size(), kMaxValues, "values");
  checkLimit(x.rows() * std::ssize(options.transform), kMaxValues, "values after its transform");
  require(options.kernel != KernelType::Precomputed || x.cols() == x.rows(), "The number of columns of x",
          static_cast<double>(x.cols()),
          "its number of rows, since a precomputed kernel's x is the matrix of K");
  checkPoints(x, x.cols());
  checkTargets(y, x.rows(), options.type);
  checkRowWeights(options, x.rows());

  require(options.cross == 0 || whole(options.cross, 2, static_cast<double>(x.rows())), "cross",
          options.cross, "0, or a whole number from 2 to the number of rows");
  require(whole(options.seed, -9e15, 9e15), "seed", options.seed, "a whole number");
  require(positive(options.cacheSize), "cacheSize", options.cacheSize, "a finite number of MB above 0");
  require(options.timeLimit >= 0, "timeLimit", options.timeLimit, "0 or more milliseconds");
  if (options.probability && options.type == Type::OneClassification) {
    throw Error(ErrorCode::InvalidInput, "probability is true, but one-classification has no probabilities.")
        .about("probability");
  }
  checkScale(options, x.cols());
}

}  // namespace svm
