#include "kernel/points.h"

#include <algorithm>
#include <utility>

#include "kernel/product.h"

namespace svm {
namespace {

using Argument = KernelFunction::Argument;

ConstValues view(const Array& array) { return {array.data(), array.size()}; }

/// out = Σ term(column), two columns at a time, so that the plane takes a single pass.
template <class Term>
[[gnu::flatten]] void sumOverColumns(Index columns, Values& out, const Term& term) {
  const Index first = 2 - columns % 2;
  if (first == 1) {
    out = term(0);
  } else {
    out = term(0) + term(1);
  }
  for (Index c = first; c < columns; c += 2) out += term(c) + term(c + 1);
}

}  // namespace

void fromProducts(const Kernel& kernel, Values products, const ConstValues& squaredNorms,
                  double squaredNorm) {
  if (kernel->argument == Argument::Distance) products = squaredNorms + (squaredNorm - 2 * products);
  kernel->apply(products);
  kernel->envelope(products, squaredNorms, squaredNorm);
}

Points::Points(Kernel kernel, Matrix x)
    : kernel_(std::move(kernel)), x_(std::move(x)), squaredNorms_(x_.rows()) {
  Values squared = valuesOf(squaredNorms_);
  sumOverColumns(x_.cols(), squared, [&](Index c) { return x_.col(c).array().square(); });
  reach_ = size() == 0 ? 0 : squaredNorms_.maxCoeff();
  norms_ = squaredNorms_;
  if (kernel_->bounded) {
    kernel_->norms(valuesOf(norms_));
  } else if (size() > 0) {
    guessNorms();
  }
}

/// The diagonal alone would do for a definite kernel, but others can be 0 there.
void Points::guessNorms() {
  Array sample = diagonal();
  norms_.setZero();
  for (const Index j : {Index{0}, size() - 1, Index{-1}}) {
    for (Index i = 0; i < size(); ++i) {
      if (std::isfinite(sample[i])) norms_[i] = std::max(norms_[i], std::sqrt(std::abs(sample[i])));
    }
    if (j >= 0) values(*this, j, valuesOf(sample));
  }
  // Widening divides by them.
  const double typical = norms_.mean();
  norms_ = norms_.max(typical > 0 ? 1e-6 * typical : 1);
}

Points::Points(Kernel kernel, Matrix x, Array squaredNorms, Array norms, double reach)
    : kernel_(std::move(kernel)),
      x_(std::move(x)),
      squaredNorms_(std::move(squaredNorms)),
      norms_(std::move(norms)),
      reach_(reach) {}

Points Points::subset(const Indexes& rows) const {
  return {kernel_, gather(x_, rows), gather(squaredNorms_, rows), gather(norms_, rows), reach_};
}

Array Points::diagonal() const {
  if (kernel_->gaussian) return Array::Ones(size());
  Array values = squaredNorms_;
  if (kernel_->argument == Argument::Points) {
    kernel_->evaluate({x_}, {x_}, valuesOf(values));
    return values;
  }
  if (kernel_->argument == Argument::Distance) values.setZero();
  kernel_->apply(valuesOf(values));
  kernel_->envelope(valuesOf(values), view(Array(2 * squaredNorms_)), 0);
  return values;
}

void Points::sortByPlace(Indexes& indexes) const {
  // A heap sort is a fifth of the code of std::sort, and a solve sorts at most twice.
  std::ranges::partial_sort(indexes, indexes.end(), [this](Index a, Index b) {
    for (Index c = 0; c < x_.cols(); ++c) {
      const double difference = x_(a % size(), c) - x_(b % size(), c);
      if (difference != 0) return difference < 0;
    }
    return a < b;
  });
}

bool Points::byDifferences() const {
  return kernel_->argument == Argument::Distance &&
         !(kernel_->gaussian && radialByProducts(*kernel_->gaussian, x_.cols(), reach_));
}

void Points::squaredDistances(const Points& other, Index j, Values out) const {
  sumOverColumns(x_.cols(), out, [&](Index c) { return (x_.col(c).array() - other.x_(j, c)).square(); });
}

void Points::products(const Points& other, Index j, Values out) const {
  if (x_.cols() > 4) {
    multiplyTransposed(x_, other.x_.middleRows(j, 1), out);
  } else {
    sumOverColumns(x_.cols(), out, [&](Index c) { return x_.col(c).array() * other.x_(j, c); });
  }
}

void Points::values(const Points& other, Index j, const Values& out) const {
  if (kernel_->argument == Argument::Points) {
    kernel_->evaluate({x_}, {other.x_, j}, out);
  } else if (other.byDifferences()) {
    squaredDistances(other, j, out);
    kernel_->apply(out);
  } else {
    products(other, j, out);
    fromProducts(kernel_, out, view(squaredNorms_), other.squaredNorms_[j]);
  }
}

void Points::column(const Points& other, Index j, const Values& out) const {
  values(other, j, out);
  if (!kernel_->bounded) norms_ = norms_.max(out.abs() * (1 / other.norms_[j]));
}

void Points::columns(const Points& other, Index start, Matrix& out) const {
  if (!kernel_->bounded || kernel_->argument == Argument::Points || other.byDifferences() || x_.cols() <= 4) {
    for (Index j = 0; j < out.cols(); ++j) column(other, start + j, columnOf(out, j));
    return;
  }
  multiplyTransposed(x_, other.x_.middleRows(start, out.cols()), out);
  for (Index j = 0; j < out.cols(); ++j) {
    fromProducts(kernel_, columnOf(out, j), view(squaredNorms_), other.squaredNorms_[start + j]);
  }
}

void Points::preciseColumn(const Points& other, Index j, Array& values, Array& errors) const {
  const auto columns = static_cast<double>(x_.cols());
  Array s(size());
  errors.resize(size());
  if (kernel_->argument == Argument::Points) {
    s.setZero();
    errors.setZero();
    values.resize(size());
    kernel_->evaluate({other.x_, j}, {x_}, valuesOf(values));
  } else if (kernel_->argument == Argument::Distance) {
    squaredDistances(other, j, valuesOf(s));
    errors = (columns + 2) * kRoundoff * s;
    values = s;
    kernel_->apply(valuesOf(values));
  } else {
    products(other, j, valuesOf(s));
    Values slips = valuesOf(errors);
    sumOverColumns(x_.cols(), slips, [&](Index c) { return (x_.col(c).array() * other.x_(j, c)).abs(); });
    errors *= columns * kRoundoff;
    values = s;
    fromProducts(kernel_, valuesOf(values), view(squaredNorms_), other.squaredNorms_[j]);
  }
  for (Index i = 0; i < size(); ++i) errors[i] = kernel_->error(s[i], errors[i], values[i]);
}

double Points::rounding() const {
  const double slip = static_cast<double>(x_.cols() + 2) * kRoundoff;
  const double own = kernel_->rounding(slip, reach_);
  // s is out by slip·(‖x‖ + ‖x′‖)², and γ(‖x‖ + ‖x′‖)²·K ≤ 8γ‖x′‖² + 1 wherever x lies.
  return kernel_->gaussian && !byDifferences() ? own + slip * (8 * *kernel_->gaussian * reach_ + 1) : own;
}

double Points::cost() const {
  return kernel_->cost + kernel_->costPerColumn * static_cast<double>(x_.cols());
}

}  // namespace svm
