#include "solver/triangular.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "lanes.h"

namespace svm {

void forward(const Matrix& lower, double* x, Index size) {
  const Index stride = lower.rows();
  const Index whole = size - size % 4;
  for (Index i = 0; i < whole; i += 4) {
    const double* a = &lower(0, i);
    const double* b = a + stride;
    const double* c = b + stride;
    const double* d = c + stride;
    const double p = x[i] /= a[i];
    const double q = x[i + 1] = (x[i + 1] - p * a[i + 1]) / b[i + 1];
    const double r = x[i + 2] = (x[i + 2] - p * a[i + 2] - q * b[i + 2]) / c[i + 2];
    const double s = x[i + 3] = (x[i + 3] - p * a[i + 3] - q * b[i + 3] - r * c[i + 3]) / d[i + 3];
    forEach({i + 4, size - i - 4},
            [=](auto at) { at.store(x, at(x) - ((p * at(a) + q * at(b)) + (r * at(c) + s * at(d)))); });
  }
  for (Index i = whole; i < size; ++i) {
    for (Index k = whole; k < i; ++k) x[i] -= lower(i, k) * x[k];
    x[i] /= lower(i, i);
  }
}

void backward(const Matrix& lower, double* x, Index size) {
  const Index stride = lower.rows();
  const Index whole = size - size % 4;
  for (Index i = size - 1; i >= whole; --i) {
    for (Index k = i + 1; k < size; ++k) x[i] -= lower(k, i) * x[k];
    x[i] /= lower(i, i);
  }
  for (Index i = whole - 4; i >= 0; i -= 4) {
    const double* a = &lower(0, i);
    const double* b = a + stride;
    const double* c = b + stride;
    const double* d = c + stride;
    std::array<Lanes<double>, 4> sums{};
    forEach({i + 4, size - i - 4}, [&](auto at) {
      const Lanes<double> known = at.once(at(x));
      sums = {sums[0] + at(a) * known, sums[1] + at(b) * known, sums[2] + at(c) * known,
              sums[3] + at(d) * known};
    });
    const double s = x[i + 3] = (x[i + 3] - total(sums[3])) / d[i + 3];
    const double r = x[i + 2] = (x[i + 2] - total(sums[2]) - s * c[i + 3]) / c[i + 2];
    const double q = x[i + 1] = (x[i + 1] - total(sums[1]) - s * b[i + 3] - r * b[i + 2]) / b[i + 1];
    x[i] = (x[i] - total(sums[0]) - s * a[i + 3] - r * a[i + 2] - q * a[i + 1]) / a[i];
  }
}

void solvePositive(Matrix a, double* x) {
  constexpr double kLeastPivot = 1e-14;  // As a part of its diagonal entry.
  for (Index c = 0; c < a.cols(); ++c) {
    double* column = &a(0, c);
    forward(a, column, c);
    double pivot = column[c];
    for (Index k = 0; k < c; ++k) {
      a(c, k) = column[k];
      pivot -= column[k] * column[k];
    }
    column[c] = std::sqrt(std::max(pivot, kLeastPivot * column[c]));
  }
  forward(a, x, a.cols());
  backward(a, x, a.cols());
}

}  // namespace svm
