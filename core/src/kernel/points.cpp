#include "kernel/points.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/not_finite.h"
#include "kernel/product.h"
#include "lanes.h"

namespace svm {
namespace {

using Argument = KernelFunction::Argument;

/// A norm that must be widened gets this much more, so that it soon settles.
constexpr double kNormRoom = 1.01;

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

void toDistances(Values products, const ConstValues& squaredNorms, double squaredNorm) {
  products = squaredNorms + (squaredNorm - 2 * products);
}

}  // namespace

void fromProducts(const Kernel& kernel, const Values& products, const ConstValues& squaredNorms,
                  double squaredNorm) {
  if (kernel->argument == Argument::Distance) toDistances(products, squaredNorms, squaredNorm);
  kernel->apply(products);
  kernel->envelope(products, squaredNorms, squaredNorm);
}

Points::Points(Kernel kernel, Matrix x)
    : kernel_(std::move(kernel)), dimension_(x.cols()), x_(std::move(x)), squaredNorms_(x_.rows()) {
  Values squared = valuesOf(squaredNorms_);
  sumOverColumns(x_.cols(), squared, [&](Index c) { return x_.col(c).array().square(); });
  reach_ = x_.rows() == 0 ? 0 : squaredNorms_.maxCoeff();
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
      if (std::abs(sample[i]) < kLargestValue) norms_[i] = std::max(norms_[i], std::abs(sample[i]));
    }
    if (norms_.minCoeff() > 0) break;
    if (j >= 0) values(*this, j, valuesOf(sample));
  }
  norms_ = kNormRoom * norms_.sqrt();
  // Widening divides by them.
  const double typical = norms_.mean();
  norms_ = norms_.max(typical > 0 ? 1e-6 * typical : 1);
}

Points::Points(const Points& all, const Indexes& rows)
    : kernel_(all.kernel_),
      dimension_(all.dimension_),
      table_(all.table_),
      kept_(all.kept_),
      squaredNorms_(gather(all.squaredNorms_, rows)),
      norms_(gather(all.norms_, rows)),
      reach_(all.reach_) {
  if (table_) {
    places_ = gather(all.places_, rows);
  } else {
    x_ = gather(all.x_, rows);
  }
}

Points Points::subset(const Indexes& rows) const { return {*this, rows}; }

const Matrix& Points::x() const {
  if (table_ && x_.cols() == 0) x_ = table_->coordinates(places_);
  return x_;
}

Line Points::line(Index i) const { return table_ ? table_->line(places_[i]) : Line{&x_(i, 0), x_.rows()}; }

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

double Points::firstDifference(Index a, Index b) const {
  const Line first = line(a % size());
  const Line second = line(b % size());
  for (Index at = 0; at < dimension_ * first.stride; at += first.stride) {
    if (first.data[at] != second.data[at]) return first.data[at] - second.data[at];
  }
  return 0;
}

void Points::sortByPlace(Indexes& indexes) const {
  // A heap sort is a fifth of the code of std::sort, and a solve sorts at most twice.
  std::ranges::partial_sort(indexes, indexes.end(), [this](Index a, Index b) {
    const double difference = firstDifference(a, b);
    return difference != 0 ? difference < 0 : a < b;
  });
}

bool Points::byDifferences() const {
  return kernel_->argument == Argument::Distance &&
         !(kernel_->gaussian && radialByProducts(*kernel_->gaussian, dimension_, reach_));
}

void Points::squaredDistances(const Points& other, Index j, Values out) const {
  const Line point = other.line(j);
  sumOverColumns(dimension_, out, [&, &own = x()](Index c) {
    return (own.col(c).array() - point.data[c * point.stride]).square();
  });
}

void Points::products(const Points& other, Index j, Values out) const {
  const Line point = other.line(j);
  if (dimension_ > 4) {
    using Row = Eigen::Map<const Matrix, 0, Eigen::OuterStride<>>;
    multiplyTransposed(x(), Row(point.data, 1, dimension_, Eigen::OuterStride<>(point.stride)), out);
  } else {
    sumOverColumns(dimension_, out,
                   [&](Index c) { return x_.col(c).array() * point.data[c * point.stride]; });
  }
}

void Points::values(const Points& other, Index j, const Values& out) const {
  if (kernel_->argument == Argument::Points) {
    kernel_->evaluate({x_}, {other.x_, j}, out);
  } else if (table_) {
    wideColumns(other, {j}, std::array{Values(out).data()});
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
  if (kernel_->bounded) return;
  // One pass usually shows that every value is finite and within the norms.
  Simd<double>::Bits outside{};
  forEach({0, size()}, [&outside, values = out.data(), own = norms_.data(), norm = other.norms_[j]](auto at) {
    outside |= ~(greater(at(values), -at(values)) <= norm * at(own));
  });
  if (total(outside) == 0) return;
  requireFinite(out, {x_}, {other.x_, j});
  norms_ = norms_.max(out.abs() * (kNormRoom / other.norms_[j]));
}

void Points::columns(const Points& other, Index start, Matrix& out) const {
  if (table_) return wideColumns(other, consecutive(start, out.cols()), columnsOf(out));
  if (!kernel_->bounded || kernel_->argument == Argument::Points) {
    for (Index j = 0; j < out.cols(); ++j) column(other, start + j, columnOf(out, j));
    return;
  }
  // The kernel is applied to the whole matrix at once, since a column may be only a few values long.
  const bool differences = other.byDifferences();
  if (!differences) multiplyTransposed(x_, other.x().middleRows(start, out.cols()), out);
  for (Index j = 0; j < out.cols() && kernel_->argument == Argument::Distance; ++j) {
    if (differences) {
      squaredDistances(other, start + j, columnOf(out, j));
    } else {
      toDistances(columnOf(out, j), view(squaredNorms_), other.squaredNorms_[start + j]);
    }
  }
  kernel_->apply({out.data(), out.size()});
  for (Index j = 0; j < out.cols(); ++j)
    kernel_->envelope(columnOf(out, j), view(squaredNorms_), other.squaredNorms_[start + j]);
}

void Points::columns(const Indexes& chosen, std::span<double* const> out) const {
  if (table_) return wideColumns(*this, chosen, out);
  for (std::size_t k = 0; k < chosen.size(); ++k) column(chosen[k], out[k]);
}

void Points::preciseColumn(const Points& other, Index j, Array& values, Array& errors) const {
  const auto columns = static_cast<double>(dimension_);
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
    const Line point = other.line(j);
    sumOverColumns(dimension_, slips,
                   [&](Index c) { return (x_.col(c).array() * point.data[c * point.stride]).abs(); });
    errors *= columns * kRoundoff;
    values = s;
    fromProducts(kernel_, valuesOf(values), view(squaredNorms_), other.squaredNorms_[j]);
  }
  if (!kernel_->bounded) errors.setZero();
  for (Index i = 0; i < size() && kernel_->bounded; ++i)
    errors[i] = kernel_->error(s[i], errors[i], values[i]);
}

double Points::rounding() const {
  const double slip = static_cast<double>(dimension_ + 2) * kRoundoff;
  const double own = kernel_->rounding(slip, reach_);
  // s is out by slip·(‖x‖ + ‖x′‖)², and γ(‖x‖ + ‖x′‖)²·K ≤ 8γ‖x′‖² + 1 wherever x lies.
  return kernel_->gaussian && !byDifferences() ? own + slip * (8 * *kernel_->gaussian * reach_ + 1) : own;
}

}  // namespace svm
