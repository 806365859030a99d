#pragma once

#include <cmath>
#include <string>

#include "checks.h"

namespace svm {

inline void checkLength(const std::string& name, const Array& values, Index length) {
  require(values.size() == length, "The length of " + name, static_cast<double>(values.size()),
          text(static_cast<double>(length)));
}

inline void checkSigns(const Array& signs, Index rows) {
  checkLength("signs", signs, rows);
  for (const double sign : signs) require(std::abs(sign) == 1, "A sign", sign, "1 or -1");
}

}  // namespace svm
