#include "solver/triangular.h"

#include <algorithm>
#include <cmath>

#include "lanes.h"

namespace svm {

void forward(const Matrix& lower, double* x, Index size) {
  Index c = 0;
  for (; c + 1 < size; c += 2) {
    const double* a = &lower(0, c);
    const double* b = &lower(0, c + 1);
    const double first = x[c] /= a[c];
    const double second = x[c + 1] = (x[c + 1] - first * a[c + 1]) / b[c + 1];
    forEach({c + 2, size - c - 2}, [=](auto at) { at.store(x, at(x) - (first * at(a) + second * at(b))); });
  }
  if (c < size) x[c] /= lower(c, c);
}

void backward(const Matrix& lower, double* x, Index size) {
  Index c = size - 1;
  if (size % 2 == 1) {
    x[c] /= lower(c, c);
    --c;
  }
  for (; c > 0; c -= 2) {
    const double* a = &lower(0, c - 1);
    const double* b = &lower(0, c);
    Lanes<double> first{};
    Lanes<double> second{};
    forEach({c + 1, size - c - 1}, [&](auto at) {
      first += at.once(at(a) * at(x));
      second += at.once(at(b) * at(x));
    });
    x[c] = (x[c] - total(second)) / b[c];
    x[c - 1] = (x[c - 1] - total(first) - a[c] * x[c]) / a[c - 1];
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
