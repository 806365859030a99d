#include "svm/matrix.h"

#include "transpose.h"

namespace svm {

void readRows(const double* rows, Matrix& to) {
  transpose(
      to.rows(), to.cols(), [rows, columns = to.cols()](Index i) { return rows + i * columns; }, to.data());
}

void writeRows(const Matrix& from, double* rows) {
  transpose(from.cols(), from.rows(), [&](Index c) { return from.data() + c * from.rows(); }, rows);
}

}  // namespace svm
