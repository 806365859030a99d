#include "training/dataset.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "checks.h"
#include "model/transform.h"
#include "numeric.h"
#include "svm/mercer.h"

namespace svm {
namespace {

/// Counts without branching, since labels come in any order.
Index rank(const std::vector<double>& sorted, double label) {
  Index below = 0;
  for (const double other : sorted) below += other < label ? 1 : 0;
  return below;
}

std::vector<double> classesOf(const Array& y) {
  std::vector<double> classes;
  for (const double label : y) {
    const auto at = classes.begin() + rank(classes, label);
    if (at != classes.end() && *at == label) continue;
    classes.insert(at, label);
    if (std::ssize(classes) > kMaxClasses) {
      throw Error(ErrorCode::TooLarge, "y has more classes than the limit of " + std::to_string(kMaxClasses) +
                                           ". If it is a quantity, set type to \"eps-regression\".");
    }
  }
  if (classes.size() < 2) {
    throw Error(ErrorCode::InvalidInput, "y has only one class, and classification needs at least two.");
  }
  if (const Index mostRows = kMaxCoefficients / (std::ssize(classes) - 1); y.size() > mostRows) {
    throw Error(ErrorCode::TooLarge, "x has " + std::to_string(y.size()) + " rows, and with " +
                                         std::to_string(classes.size()) + " classes the limit is " +
                                         std::to_string(mostRows) +
                                         ". Train on a sample, or merge some classes.");
  }
  return classes;
}

void checkWeights(const Options& options, Index classes) {
  const auto* weights = std::get_if<std::vector<double>>(&options.classWeights);
  if (weights != nullptr && weights->empty()) return;
  if (options.type != Type::CClassification) {
    throw Error(ErrorCode::InvalidInput,
                "classWeights multiply the cost, so only C-classification takes them.");
  }
  if (weights == nullptr) return;
  require(std::ssize(*weights) == classes, "The number of classWeights", static_cast<double>(weights->size()),
          "the number of classes");
  for (const double weight : *weights) {
    require(weight > 0 && weight < kInfinity, "One of classWeights", weight, "a finite number above 0");
  }
}

}  // namespace

Dataset Dataset::checked(Matrix x, Array y, const Options& options) {
  checkTraining(x, y, options);
  // A faulty transform is found here, since in a fold the error would name the fold's own row numbers.
  if (!options.transform.empty()) transformed(x, options);
  std::shared_ptr<const Matrix> matrix = takeMatrix(x, options);
  Dataset data{std::move(x), std::move(y), {}, {}, options.weights, std::move(matrix)};
  if (options.type == Type::OneClassification) data.y.setZero(data.x.rows());
  if (classifies(options.type)) data.classes = classesOf(data.y);
  checkWeights(options, std::ssize(data.classes));
  data.listMembers();
  for (const Indexes& rows : data.members) {
    if (std::ranges::any_of(rows, [&](Index row) { return data.counts(row); })) continue;
    throw Error(ErrorCode::InvalidInput,
                "The weights of a whole class are 0, at " + rowsNamed(rows) + ". Leave that class out.", rows)
        .about("weights");
  }
  return data;
}

Dataset Dataset::subset(const Indexes& rows) const {
  Dataset data{gather(x, rows),
               gather(y, rows),
               classes,
               {},
               rowWeights.size() > 0 ? gather(rowWeights, rows) : Array(),
               matrix};
  data.listMembers();
  return data;
}

Index Dataset::classOf(Index row) const { return rank(classes, y[row]); }

void Dataset::listMembers() {
  members.resize(std::max<std::size_t>(1, classes.size()));
  Indexes own(x.rows());
  Indexes counts(members.size());
  for (Index row = 0; row < x.rows(); ++row) ++counts[own[row] = classOf(row)];
  for (std::size_t k = 0; k < members.size(); ++k) members[k].resize(counts[k]);
  for (Index row = x.rows() - 1; row >= 0; --row) members[own[row]][--counts[own[row]]] = row;
}

std::vector<double> Dataset::weights(const Options& options) const {
  const auto* given = std::get_if<std::vector<double>>(&options.classWeights);
  if (given != nullptr && !given->empty()) return *given;
  std::vector<double> weights(classes.size(), 1);
  const auto present = std::ranges::count_if(members, [](const Indexes& rows) { return !rows.empty(); });
  const bool balanced = std::holds_alternative<BalancedWeights>(options.classWeights);
  const double total = balanced ? static_cast<double>(x.rows()) / static_cast<double>(present) : 1;
  for (std::size_t k = 0; given == nullptr && k < classes.size(); ++k) {
    weights[k] = total / std::max(1.0, static_cast<double>(members[k].size()));
  }
  return weights;
}

std::array<Index, 2> Dataset::mostUnequalPair() const {
  Index fewest = 0;
  Index most = 0;
  for (Index k = 1; k < std::ssize(members); ++k) {
    if (members[fewest].empty() || (!members[k].empty() && members[k].size() < members[fewest].size()))
      fewest = k;
    if (members[k].size() >= members[most].size()) most = k;
  }
  return {fewest, most};
}

double Dataset::largestNu() const {
  const auto [fewest, most] = mostUnequalPair();
  const auto smaller = static_cast<double>(members[fewest].size());
  return 2 * smaller / (smaller + static_cast<double>(members[most].size()));
}

std::optional<Error> Dataset::nuRefusal(const Parameters& parameters) const {
  // The slack admits the limit as the message prints it.
  if (parameters.type != Type::NuClassification || parameters.nu <= largestNu() * (1 + 5e-10))
    return std::nullopt;
  const auto [fewest, most] = mostUnequalPair();
  return Error(ErrorCode::InfeasibleNu,
               "nu is " + text(parameters.nu) + ", but classes of these sizes allow at most " +
                   text(largestNu()) + ": twice the smaller class's share of the pair.")
      .about("nu", parameters.nu, "at most " + text(largestNu()))
      .between(classes[std::min(fewest, most)], classes[std::max(fewest, most)]);
}

void Dataset::checkNu(const Parameters& parameters) const {
  if (const std::optional<Error> error = nuRefusal(parameters))
    throw error->advising({{Remedy::Action::Lower, "nu"}});
}

}  // namespace svm
