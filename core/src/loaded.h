#pragma once

namespace svm {

/// V8 builds a literal vector again on every turn of a loop, but keeps one that it had to load.
template <class Scalar>
Scalar loaded(Scalar literal) {
  const volatile Scalar stored = literal;
  return stored;
}

}  // namespace svm
