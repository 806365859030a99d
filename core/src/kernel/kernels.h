#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "formula/enclosure.h"
#include "formula/operand.h"
#include "numeric.h"
#include "svm/options.h"

namespace svm {

class RoughForm;

/// K = Σ coefficients[k]·(scale·s)^k, with s = x·x′.
struct Series {
  double scale;
  std::vector<double> coefficients;

  [[nodiscard]] Index degree() const { return std::ssize(coefficients) - 1; }
};

/// K is within exp(−2|t|) of the sign of t = gamma·s + coef0, and bends over about one unit of t.
struct Saturation {
  double gamma;
  double coef0;
};

/// A kernel, and what it declares of itself. Each has a file in types/ and a row in kernels.cpp.
///
/// It need only give its values, by `apply` or by `evaluate`. Everything else is a promise that opens a
/// faster route, and the defaults promise nothing. The rest of the engine reads these and never asks which
/// kernel it has.
class KernelFunction {
 public:
  enum class Argument : std::uint8_t {
    Points,    ///< Any function of the two points, given by `evaluate`.
    Product,   ///< A function of s = x·x′, given by `apply`.
    Distance,  ///< A function of s = ‖x − x′‖², given by `apply`.
  };

  virtual ~KernelFunction() = default;

  Argument argument = Argument::Points;
  bool usesGamma = true;
  bool usesDegree = false;
  int leastDegree = 1;
  /// Estimated nanoseconds for one value, and for each column on top.
  double cost = 2;
  double costPerColumn = 0.09;

  /// Its matrices are positive semidefinite, so training is convex and a margin exists.
  bool definite = false;
  /// Its matrices can have negative eigenvalues. A kernel that declares neither this nor `definite` is tested
  /// on the points, when something depends on the answer.
  bool indefinite = false;
  /// Its matrices on distinct points are positive definite, so it separates any labelling of them.
  bool strictlyDefinite = false;
  /// It overrides `norms`, `error` and `rounding`. Otherwise the certificate covers its values as computed.
  bool bounded = false;

  /// It is a polynomial in x·x′, so it has explicit features, and interpolation shades it exactly.
  std::optional<Series> series;
  /// It is exp(−γ‖x − x′‖²) with this γ, which factors over the columns and can be summed on a grid.
  std::optional<double> gaussian;
  /// It is exp(−γ‖x‖²)·exp(−γ‖x′‖²) times some or all of the Taylor series of exp(2γ·x·x′), with this γ.
  std::optional<double> taylor;
  std::optional<Saturation> saturation;
  /// Its values in float32, or null.
  const RoughForm* rough = nullptr;

  // The overrides write through these views, which a const reference would forbid.
  // NOLINTBEGIN(performance-unnecessary-value-param)
  /// Turns an array of s into kernel values, in place.
  virtual void apply(Values /*s*/) const {}
  /// Multiplies those by any factor that depends on ‖x‖² + ‖x′‖² alone.
  virtual void envelope(Values /*values*/, const ConstValues& /*squaredNorms*/,
                        double /*squaredNorm*/) const {}
  /// out[i] = K(u[i], v[i]).
  virtual void evaluate(Operand /*u*/, Operand /*v*/, Values /*out*/) const {}
  // NOLINTEND(performance-unnecessary-value-param)

  /// Turns an array of ‖x‖² into numbers n with |K(x, x′)| ≤ n(x)·n(x′), in place.
  virtual void norms(Values squared) const { squared.setOnes(); }
  /// Bounds the error of one computed value, given the error `slip` of its s.
  [[nodiscard]] virtual double error(double /*s*/, double /*slip*/, double /*value*/) const { return 0; }
  /// Bounds that error over n(x)·n(x′), for any pair, given the relative error of s and the largest ‖x‖².
  [[nodiscard]] virtual double rounding(double /*slip*/, double /*reach*/) const { return kRoundoff; }

  /// K(u, v) where u lies anywhere in a box, as `enclose` gives it for a formula. This works it out from what
  /// is declared above, which may be nothing.
  [[nodiscard]] virtual Enclosure enclosure(std::span<const Enclosure> u, Operand v, double slip) const;
  /// Its series, for writing f out. A kernel may know one without promising the routes that `series` opens.
  [[nodiscard]] virtual std::optional<Series> polynomial() const { return series; }

  [[nodiscard]] bool hasDegree(Index degree) const { return series && series->degree() == degree; }
  /// Whether it is x·x′ itself.
  [[nodiscard]] bool linear() const {
    return hasDegree(1) && series->coefficients[0] == 0 && series->scale * series->coefficients[1] == 1;
  }
};

using Kernel = std::shared_ptr<const KernelFunction>;

/// The parameters must have passed their checks. An absent gamma counts as 1.
Kernel makeKernel(const Parameters& parameters);

}  // namespace svm
