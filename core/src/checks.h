#pragma once

#include <string>
#include <string_view>

#include "svm/error.h"
#include "svm/options.h"

namespace svm {

/// A number as a message shows it.
std::string text(double value);

/// Throws InvalidInput unless `holds`: "<name> is <value>, but it must be <rule>." A name of one word is also
/// reported as the option at fault.
void require(bool holds, std::string_view name, double value, std::string_view rule);

/// "rows 1, 4 and 7 of x (from 0)", with no more than the first few.
std::string rowsNamed(const Indexes& rows);

/// For an x of this many columns.
void checkParameters(const Parameters& parameters, Index columns);
/// Throws for the precomputed kernel, which has no points but the training rows.
void requireCoordinates(const Parameters& parameters);
void checkScaling(const Scaling& scaling, Index columns);
/// Every value is finite, and there are `columns` of them a row.
void checkPoints(const Matrix& x, Index columns);
void checkTargets(const Array& y, Index rows, Type type);
/// Everything about a call to train that can be judged before the classes are known.
void checkTraining(const Matrix& x, const Array& y, const Options& options);

}  // namespace svm
