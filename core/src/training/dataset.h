#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "svm/error.h"
#include "svm/matrix.h"
#include "svm/options.h"

namespace svm {

/// Checked training data.
struct Dataset {
  Matrix x;
  Array y;
  std::vector<double> classes;
  /// The rows of each class. Without classes, one list holds every row. In a fold, a list may be empty.
  std::vector<Indexes> members;
  Array rowWeights;  ///< Empty means 1 for all.
  /// A precomputed kernel's values. x then holds each row's number in it.
  std::shared_ptr<const Matrix> matrix;

  /// Checks the data and the options, and finds the classes.
  static Dataset checked(Matrix x, Array y, const Options& options);

  /// The chosen rows, with all the classes of the whole.
  [[nodiscard]] Dataset subset(const Indexes& rows) const;
  [[nodiscard]] Index classOf(Index row) const;
  /// A row of weight 0 is in no machine.
  [[nodiscard]] bool counts(Index row) const { return rowWeights.size() == 0 || rowWeights[row] > 0; }
  /// What multiplies the cost of each class.
  [[nodiscard]] std::vector<double> weights(const Options& options) const;
  /// The largest ν that every pair of classes allows.
  [[nodiscard]] double largestNu() const;
  /// The error for a ν above that, without advice.
  [[nodiscard]] std::optional<Error> nuRefusal(const Parameters& parameters) const;
  /// Throws that error, with the advice to lower ν.
  void checkNu(const Parameters& parameters) const;

 private:
  /// The smallest class that has rows, and the largest.
  [[nodiscard]] std::array<Index, 2> mostUnequalPair() const;
  void listMembers();
};

}  // namespace svm
