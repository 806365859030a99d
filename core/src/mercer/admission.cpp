#include "mercer/admission.h"

#include <algorithm>

#include "checks.h"
#include "mercer/values.h"
#include "mercer/witness.h"

namespace svm {
namespace {

/// Symmetry is tried on every pair of this many points. Among more, each point is tried with a few others.
constexpr Index kAllPairsRows = 320;
constexpr Index kPartners = 3;
/// The test before a hard margin takes this many rows at most, and so a few hundredths of a second.
constexpr Index kRowsTested = 400;

void requireSymmetry(const Points& points, const Parameters& parameters) {
  // A given matrix can be wrong in a single entry, and reading all of it costs no more than copying it did.
  const Index partners = parameters.matrix || points.size() <= kAllPairsRows ? points.size() : kPartners;
  const std::optional<Asymmetry> found = findAsymmetry(points, partners);
  if (!found) return;
  throw Error(ErrorCode::InvalidInput,
              "A kernel must be symmetric, but for " + rowsNamed({found->rows[0], found->rows[1]}) +
                  " this one is " + text(found->values[0]) + " one way round and " + text(found->values[1]) +
                  " the other.",
              {found->rows[0], found->rows[1]})
      .about(parameters.matrix ? "kernel" : "formula", {}, "the same with its two points exchanged");
}

void requireDefiniteness(const Points& points) {
  Indexes sample = sampleRows(points.size(), kRowsTested);
  std::ranges::sort(sample);
  const std::optional<Witness> witness = findWitness(points.subset(sample), true);
  if (witness) throw noHardMargin(gather(sample, witness->rows), witness->sum);
}

}  // namespace

Error noHardMargin(Indexes rows, double sum) {
  std::ranges::sort(rows);
  return Error(ErrorCode::InvalidInput,
               "cost is Infinity, but only a valid kernel has a hard margin. This one is not positive "
               "semidefinite on " +
                   rowsNamed(rows) + ", where a sum that would be a squared length is " + text(sum) + ".",
               rows)
      .about("cost", kInfinity, "finite with a kernel that is not positive semidefinite")
      .advising({{Remedy::Action::Lower, "cost"}, {Remedy::Action::Change, "kernel"}});
}

void admitKernel(const Points& points, const Parameters& parameters) {
  requireSymmetry(points, parameters);
  if (!points.kernel()->definite && parameters.type == Type::CClassification && parameters.cost == kInfinity)
    requireDefiniteness(points);
}

bool definiteOn(const Points& points) {
  const KernelFunction& kernel = *points.kernel();
  if (kernel.definite || kernel.indefinite) return kernel.definite;
  return points.size() <= kMaxMercerRows && !findWitness(points, false);
}

}  // namespace svm
