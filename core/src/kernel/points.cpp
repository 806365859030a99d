#include "kernel/points.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "kernel/product.h"

namespace svm {
namespace {

template <class K>
constexpr bool kIsRadial = std::is_same_v<K, Radial>;
template <class K>
constexpr bool kHasEnvelope = std::is_same_v<K, TruncatedRadial>;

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
  std::visit(
      [&]<class K>(const K& k) {
        if constexpr (kIsRadial<K>) products = squaredNorms + (squaredNorm - 2 * products);
        k(products);
        if constexpr (kHasEnvelope<K>) k.envelope(products, squaredNorms, squaredNorm);
      },
      kernel);
}

Points::Points(const Kernel& kernel, Matrix x) : kernel_(kernel), x_(std::move(x)), squaredNorms_(x_.rows()) {
  Values squared = valuesOf(squaredNorms_);
  sumOverColumns(x_.cols(), squared, [&](Index c) { return x_.col(c).array().square(); });
  reach_ = size() == 0 ? 0 : squaredNorms_.maxCoeff();
  norms_ = squaredNorms_;
  std::visit([&](const auto& k) { k.norms(valuesOf(norms_)); }, kernel_);
}

Points::Points(const Kernel& kernel, Matrix x, Array squaredNorms, Array norms, double reach)
    : kernel_(kernel),
      x_(std::move(x)),
      squaredNorms_(std::move(squaredNorms)),
      norms_(std::move(norms)),
      reach_(reach) {}

Points Points::subset(const Indexes& rows) const {
  return {kernel_, gather(x_, rows), gather(squaredNorms_, rows), gather(norms_, rows), reach_};
}

Array Points::diagonal() const {
  Array values = squaredNorms_;
  std::visit(
      [&]<class K>(const K& k) {
        if constexpr (kIsRadial<K>) {
          values.setOnes();
        } else {
          k(valuesOf(values));
        }
        if constexpr (kHasEnvelope<K>) k.envelope(valuesOf(values), view(Array(2 * squaredNorms_)), 0);
      },
      kernel_);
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
  const auto* radial = std::get_if<Radial>(&kernel_);
  return radial != nullptr && !radialByProducts(radial->gamma, x_.cols(), reach_);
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

void Points::column(const Points& other, Index j, const Values& out) const {
  if (other.byDifferences()) {
    squaredDistances(other, j, out);
    std::get<Radial>(kernel_)(out);
  } else {
    products(other, j, out);
    fromProducts(kernel_, out, view(squaredNorms_), other.squaredNorms_[j]);
  }
}

void Points::columns(const Points& other, Index start, Matrix& out) const {
  if (other.byDifferences() || x_.cols() <= 4) {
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
  if (const auto* radial = std::get_if<Radial>(&kernel_)) {
    squaredDistances(other, j, valuesOf(s));
    errors = (columns + 2) * kRoundoff * s;
    values = s;
    (*radial)(valuesOf(values));
  } else {
    products(other, j, valuesOf(s));
    Values slips = valuesOf(errors);
    sumOverColumns(x_.cols(), slips, [&](Index c) { return (x_.col(c).array() * other.x_(j, c)).abs(); });
    errors *= columns * kRoundoff;
    values = s;
    fromProducts(kernel_, valuesOf(values), view(squaredNorms_), other.squaredNorms_[j]);
  }
  std::visit(
      [&](const auto& k) {
        for (Index i = 0; i < size(); ++i) errors[i] = k.error(s[i], errors[i], values[i]);
      },
      kernel_);
}

double Points::rounding() const {
  const double slip = static_cast<double>(x_.cols() + 2) * kRoundoff;
  const double own = std::visit([&](const auto& k) { return k.rounding(slip, reach_); }, kernel_);
  const auto* radial = std::get_if<Radial>(&kernel_);
  // s is out by slip·(‖x‖ + ‖x′‖)², and γ(‖x‖ + ‖x′‖)²·K ≤ 8γ‖x′‖² + 1 wherever x lies.
  return radial != nullptr && !byDifferences() ? own + slip * (8 * radial->gamma * reach_ + 1) : own;
}

double Points::cost() const {
  const bool exponential =
      std::holds_alternative<Radial>(kernel_) || std::holds_alternative<Sigmoid>(kernel_);
  return 0.09 * static_cast<double>(x_.cols()) + (exponential ? 1.5 : 0.4);
}

}  // namespace svm
