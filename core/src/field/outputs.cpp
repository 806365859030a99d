#include "field/outputs.h"

#include <array>
#include <bit>
#include <functional>
#include <limits>

#include "loaded.h"
#include "model/probability.h"
#include "model/voting.h"

namespace svm {
namespace {

/// Writes the pixels from `start` on for as long as `champion` wins all its pairs there, and so the vote.
/// Returns the first where it does not.
[[gnu::flatten]] Index writeWins(Index classes, Index champion, const Strip::Row f, Index start,
                                 PlaneRows& out) {
  constexpr Index kWidth = Simd<float>::kWidth;
  constexpr Index kVectors = Strip::kOverrun / kWidth;
  const Index end = out.rows();
  float* winners = &out(0, 0);
  float* leads = &out(0, 1);
  const Lanes<float> winner = splat(static_cast<float>(champion));
  const Lanes<float> largest = splat(loaded(std::numeric_limits<float>::max()));
  for (; start < end; start += Strip::kOverrun) {
    std::array<Lanes<float>, kVectors> lead{largest, largest, largest, largest};
    const auto meet = [&](Index machine, auto favour) {
      for (Index k = 0; k < kVectors; ++k)
        lead[k] = lesser(lead[k], favour(f(At<float, true>{start + k * kWidth}, machine)));
    };
    // The champion's machines with earlier classes come ever closer together, and the rest are consecutive.
    for (Index other = 0, machine = champion - 1; other < champion; machine += classes - 2 - other++)
      meet(machine, std::identity{});
    for (Index other = champion + 1, machine = machineOf(classes, champion, other); other < classes; ++other)
      meet(machine++, std::negate{});

    const Lanes<float> least = lesser(lesser(lead[0], lead[1]), lesser(lead[2], lead[3]));
    if (start + Strip::kOverrun <= end && greatest<kWidth / 2>(-least)[0] < 0) {
      for (Index k = 0; k < kVectors; ++k) {
        At<float, true>{start + k * kWidth}.store(winners, winner);
        At<float, true>{start + k * kWidth}.store(leads, lead[k]);
      }
      continue;
    }
    Index x = start;
    for (const float own : std::bit_cast<std::array<float, Strip::kOverrun>>(lead)) {
      if (x == end || !(own > 0)) return x;
      winners[x] = winner[0];
      leads[x++] = own;
    }
  }
  return start;
}

}  // namespace

void writeDecisions(const Strip::Row& f, PlaneRows out) {
  for (Index m = 0; m < out.cols(); ++m)
    forEach<float>({0, out.rows()}, [f, m, to = &out(0, m)](auto at) { at.store(to, f(at, m)); });
}

/// Along a row the winner seldom changes, and only its own machines need be read.
void writeVotes(const Model& model, const Strip::Row& f, PlaneRows out) {
  const Index classes = std::ssize(model.classes);
  std::vector<float> values(model.machines.size());
  const auto own = [&](Index machine) { return values[machine]; };
  Index winner = -1;
  for (Index x = 0; x < out.rows();) {
    for (Index m = 0; m < std::ssize(values); ++m) values[m] = f.at(x, m);
    winner = vote(classes, own, winner);
    out(x, 0) = static_cast<float>(winner);
    out(x, 1) = static_cast<float>(leadOf(classes, winner, own));
    const bool unbeaten = lossesOf(classes, winner, own) == 0;
    x = unbeaten ? writeWins(classes, winner, f, x + 1, out) : x + 1;
  }
}

void writeProbabilities(const Model& model, const Strip::Row& f, PlaneRows out) {
  constexpr Index kBlock = 256;
  Eigen::MatrixXf values(out.rows(), std::ssize(model.machines));
  writeDecisions(f, {values.data(), values.rows(), values.cols(), Eigen::OuterStride<>(values.rows())});
  for (Index start = 0; start < out.rows(); start += kBlock) {
    const Index count = std::min(kBlock, out.rows() - start);
    out.middleRows(start, count) =
        couple(model, values.middleRows(start, count).cast<double>()).cast<float>();
  }
}

void markUndefined(const Model& model, const Strip::Row& f, PlaneRows out) {
  for (Index m = 0; m < std::ssize(model.machines); ++m) {
    for (Index x = 0; x < out.rows(); ++x) {
      if (std::isnan(f.at(x, m))) out.row(x).setConstant(f.at(x, m));
    }
  }
}

}  // namespace svm
