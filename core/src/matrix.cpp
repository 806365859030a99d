#include "svm/matrix.h"

#include "numeric.h"
#include "transpose.h"

namespace svm {

void readRows(const double* rows, Matrix& to, Index start, Index count) {
  transpose(
      count, to.cols(), [rows, columns = to.cols()](Index i) { return rows + i * columns; },
      to.data() + start, to.rows());
}

void readRows(const double* rows, Matrix& to) { readRows(rows, to, 0, to.rows()); }

void writeRows(const Matrix& from, double* rows) {
  transpose(
      from.cols(), from.rows(), [&](Index c) { return from.data() + c * from.rows(); }, rows, from.cols());
}

Matrix gather(const Matrix& from, const Indexes& rows) {
  Matrix to(std::ssize(rows), from.cols());
  // Each row number serves two columns. The last of an odd number is copied twice.
  for (Index c = 0; c < to.cols(); c += 2) {
    const Index other = std::min(c + 1, to.cols() - 1);
    const std::array sources{from.data() + c * from.rows(), from.data() + other * from.rows()};
    const std::array targets{to.data() + c * to.rows(), to.data() + other * to.rows()};
    for (Index i = 0; const Index row : rows) {
      targets[0][i] = sources[0][row];
      targets[1][i++] = sources[1][row];
    }
  }
  return to;
}

}  // namespace svm
