#include "field/strip.h"

#include "loaded.h"

namespace svm {

Index Strip::spacingFor(const Slice& slice, Axis x, Axis y, Index width, Index height) {
  // Rows are at most this many of the kernel's length scales apart, so that no bump hides between them.
  constexpr double kWidestGap = 0.08;
  constexpr Index kMostDegree = 8;
  constexpr Index kLeastHeight = 64;
  if (height < kLeastHeight || slice.degree() > kMostDegree) return 1;
  const Eigen::Array2d half(x.step * static_cast<double>(width) / 2,
                            y.step * static_cast<double>(height) / 2);
  const Box view{Eigen::Array2d(x.first, y.first) + half, half.abs()};
  const double perRow = slice.within(slice.whole(), view).span[1] / static_cast<double>(height);
  return 8 * perRow <= kWidestGap ? 8 : 4 * perRow <= kWidestGap ? 4 : 1;
}

Strip::Strip(Index width, Index height, Index spacing, Index machines)
    : width_(width),
      spacing_(spacing),
      // A fourth difference needs five rows.
      rows_(spacing == 1 ? height : std::max<Index>(5, (height - 1) / spacing + 4)),
      values_(machines * width * rows_ + kOverrun) {
  values_.tail(kOverrun).setZero();
}

double Strip::roughness() const {
  constexpr float kAllowance = 2e-4F;
  // A cubic through four equally spaced values is out by 3/128 of their fourth difference.
  const Lanes<float> missed = splat(loaded(3.0F / 128 / kAllowance));
  const Lanes<float> rounding = splat(loaded(5e-7F / kAllowance));
  const Lanes<float> one = splat(loaded(1.0F));
  const Lanes<float> four = splat(loaded(4.0F));
  const Lanes<float> overflow = splat(loaded(1e30F));
  Lanes<float> worst{};
  for (Index start = 0; spacing_ > 1 && start + kOverrun < values_.size(); start += width_ * rows_) {
    forEach<float>({start, width_ * (rows_ - 4)}, [=, &worst, f = values_.data(), width = width_](auto at) {
      const Lanes<float> middle = at(f + 2 * width);
      const Lanes<float> before = at(f) - middle;
      const Lanes<float> after = at(f + 4 * width) - middle;
      const Lanes<float> fourth =
          (before + after) - four * ((at(f + width) - middle) + (at(f + 3 * width) - middle));
      const Lanes<float> swing = magnitude(before) + magnitude(after);
      const Lanes<float> error = missed * magnitude(fourth) + rounding * (magnitude(middle) + swing);
      worst = greater(worst, lesser(overflow, error / greater(one, magnitude(middle) - swing)));
    });
  }
  return greatest<Simd<float>::kWidth / 2>(worst)[0];
}

Strip::Row Strip::row(Index y) const {
  // Four quarters of a painted row add up to it exactly.
  if (spacing_ == 1) {
    const Lanes<float> quarter = splat(0.25F);
    return {&values_[y * width_], 0, width_ * rows_, {quarter, quarter, quarter, quarter}};
  }
  const float t = static_cast<float>(y % spacing_) / static_cast<float>(spacing_);
  return {&values_[y / spacing_ * width_],
          width_,
          width_ * rows_,
          {splat(-t * (t - 1) * (t - 2) / 6), splat((t + 1) * (t - 1) * (t - 2) / 2),
           splat(-(t + 1) * t * (t - 2) / 2), splat((t + 1) * t * (t - 1) / 6)}};
}

}  // namespace svm
