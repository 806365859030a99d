#pragma once

#include "svm/formula.h"

// Formulas in C++, as in
//
//   using namespace svm::notation;
//   options.formula = exp(-parameter::gamma * sum(abs(u - v)));
//
// Arithmetic on whole points goes coordinate by coordinate, until `sum` or `prod` makes one number of it.

namespace svm::notation {

using enum Formula::Operation;

inline const Formula u = Formula::Node{U};
inline const Formula v = Formula::Node{V};
inline const Formula x = Formula::Node{X};

/// These stand apart because the C library has a function called gamma.
namespace parameter {
inline const Formula gamma = Formula::Node{Gamma};
inline const Formula coef0 = Formula::Node{Coef0};
inline const Formula degree = Formula::Node{Degree};
}  // namespace parameter

inline Formula operator-(const Formula& a) { return {{Negate}, a}; }
inline Formula sum(const Formula& a) { return {{Sum}, a}; }
inline Formula prod(const Formula& a) { return {{Prod}, a}; }
inline Formula exp(const Formula& a) { return {{Exp}, a}; }
inline Formula log(const Formula& a) { return {{Log}, a}; }
inline Formula sqrt(const Formula& a) { return {{Sqrt}, a}; }
inline Formula abs(const Formula& a) { return {{Abs}, a}; }
inline Formula sin(const Formula& a) { return {{Sin}, a}; }
inline Formula cos(const Formula& a) { return {{Cos}, a}; }
inline Formula tanh(const Formula& a) { return {{Tanh}, a}; }
inline Formula operator+(const Formula& a, const Formula& b) { return {{Add}, a, b}; }
inline Formula operator-(const Formula& a, const Formula& b) { return {{Subtract}, a, b}; }
inline Formula operator*(const Formula& a, const Formula& b) { return {{Multiply}, a, b}; }
inline Formula operator/(const Formula& a, const Formula& b) { return {{Divide}, a, b}; }
inline Formula pow(const Formula& a, const Formula& b) { return {{Power}, a, b}; }
inline Formula min(const Formula& a, const Formula& b) { return {{Min}, a, b}; }
inline Formula max(const Formula& a, const Formula& b) { return {{Max}, a, b}; }

}  // namespace svm::notation
