#pragma once

#include "svm/matrix.h"

// The numbers that steer the solver. They decide how fast an answer comes, or when to give up. None can make
// a wrong answer pass, since verify/ judges the result by itself. Most were tuned on the benchmark.
//
// The "goal" is the tolerance in the units of the residuals. A round's "gap" is how far out of order it may
// leave two residuals. The "worst" is the largest violation that the last sweep found.

namespace svm {

// Memory

/// The part of the cache for explicit features or a Gaussian grid. Rounds have the rest.
inline constexpr double kSumShare = 0.25;
/// The part for the columns of a running float32 sum, which serve the rounds too.
inline constexpr double kRoughShare = 0.6;
/// Pivoting may take this much whatever the cache. It runs where SMO is hopelessly slow, and it needs its
/// factor and its members' columns at every step.
inline constexpr double kPivotingBytes = 128e6;
/// A factor takes this many times its entries, with its room to grow. Its members' columns must fit too, up
/// to this many times its height.
inline constexpr double kFactorRoom = 1.27;
inline constexpr Index kColumnsPerRank = 2;

// Coarsening. Lengths are in units of the Gaussian's width, 1/√γ.

/// It pays in this few columns and from this many points, if at most this part of them is left.
inline constexpr Index kMostCoarsenedColumns = 2;
inline constexpr Index kLeastToCoarsen = 1000;
/// A regression needs more, since its target counts as a further column.
inline constexpr Index kLeastToCoarsenTargets = 4000;
inline constexpr double kMostCells = 0.4;
/// Cells aim at this many points, taking the data to be this many standard deviations wide.
inline constexpr double kPointsPerCell = 16;
inline constexpr double kCloudWidth = 3.5;
/// No cell is wider than this, since the kernel would bend within it.
inline constexpr double kWidestCell = 0.5;
/// The smaller problem is solved only to this tolerance, since sharing it out disturbs f by more.
inline constexpr double kCoarsenedTolerance = 0.005;
/// It is given up past this many free variables. It is then as hard as the whole, and no use as a start.
inline constexpr Index kMostCoarsenedFree = 400;

// How closely rounds are solved

/// The first sweep's gap. A classifier's residuals start at ±1.
inline constexpr double kFirstGap = 0.1;
/// A coarse round cuts the worst to this part, since the violators outside it would undo any more.
inline constexpr double kCrowdedCut = 0.1;
/// It goes further where it holds all the violators.
inline constexpr double kUsualCut = 0.01;
/// Coarse rounds end once their gap is within this many times the final one.
inline constexpr double kNearlyFinal = 2;
/// The final gap's part of the goal. The rest is left for the errors of sums.
inline constexpr double kFinalShare = 0.9;
/// Pivoting pays little for going this much closer, which leaves fewer violators around its members.
inline constexpr double kPivotingShare = 0.25;
/// The final gap's part of the goal in the float32 phase, whose sums are further out.
inline constexpr double kFloat32Share = 0.7;
/// Where rounding uses up the goal, the gap is this part of that rounding: its bound is rarely reached.
inline constexpr double kBelowRounding = 0.25;
/// After a warm start, this many rounds are expected to leave few violators outside them.
inline constexpr Index kWarmRounds = 4;

// How closely residuals are summed

/// The error wanted of a sum, as a part of the goal or of a coarse gap.
inline constexpr double kWantedShare = 1.0 / 16;
/// A sum's real error is about this many times below its bound, so coarse phases tolerate such a bound.
inline constexpr double kBoundOverError = 200;
inline constexpr double kRoughBoundOverError = 1000;
/// A round has gained only if the objective fell by more than its error bound over this.
inline constexpr double kGainOverBound = 16;
/// Past this relative error, ‖w‖² is taken from explicit features, if there are any, and not from residuals.
inline constexpr double kLoosestNorm = 0.01;

// Which variables a round gets

/// The fewest violators that a sweep collects, and the same as a part of the free variables.
inline constexpr double kLeastQuota = 80;
inline constexpr double kQuotaPerFree = 0.5;
/// Times √(the cost of a sweep / that of a kernel value), the quota that balances sweeps against columns.
inline constexpr double kQuotaBalance = 0.21;
/// How many variables that nearly violate go in too: some, and more for the violators and the free ones.
inline constexpr Index kLeastNear = 32;
inline constexpr Index kNearPerViolator = 2;
inline constexpr Index kFreePerNear = 8;
/// Late in a solve a sweep has to see every variable, so rounds take this many balanced quotas more of those.
inline constexpr double kSparePerBalanced = 3;
/// Violators are scarce once a sweep has to see this part of the variables. Rounds then also keep this many
/// quotas of them, from at least this many sweeps.
inline constexpr double kScarceAfter = 0.33;
inline constexpr Index kRememberedPerQuota = 2;
inline constexpr Index kRememberedSweeps = 4;
/// The first round takes every variable below this size, plus more for each nanosecond of a kernel value.
inline constexpr double kWholeSize = 200;
inline constexpr double kWholeSizePerCost = 250;
inline constexpr double kLargestWholeSize = 2000;

// Which method a round uses

/// From this many machines on, those of up to so many rows are first solved directly.
inline constexpr Index kManyMachines = 10;
inline constexpr Index kLargestDirectSize = 64;
/// Past this many steps, some and more for each row, the ordinary solver and its pivoting are the quicker.
inline constexpr Index kLeastDirectSteps = 100;
inline constexpr Index kDirectStepsPerVariable = 6;
/// In this few columns, a kernel has either few features or few neighbours for each point.
inline constexpr Index kFewColumns = 3;
/// With few features or a warm start, pivoting goes first below this many free variables.
inline constexpr Index kPivotFirstBelow = 100;
/// Once SMO has given way, pivoting goes first until there are this many times as many free, plus a few.
inline constexpr Index kPivotGrowth = 3;
inline constexpr Index kPivotLeeway = 16;
/// A factor of lower rank is made afresh in each round, which costs little and sheds its rounding.
inline constexpr Index kLeastKeptRank = 24;
/// So is one that has been updated this many times for each of its rows.
inline constexpr Index kMostUpdatesPerRow = 16;
/// Pivoting lists one violator for this many members of its basis before it updates every residual.
inline constexpr Index kRankPerListed = 16;
inline constexpr Index kMostListed = 48;
/// It drops the list once the violations on it have fallen to this part of the first.
inline constexpr double kListedShare = 0.1;
/// Float32 SMO can cut the worst to this part, and holds numbers within this factor of 1.
inline constexpr double kFloat32Cut = 1e-4;
inline constexpr double kFloat32Range = 1e12;
/// It gives way once its rounding may be this part of the worst.
inline constexpr double kFloat32Drift = 1.0 / 64;
/// Patches need more free variables than this, which in few columns shows that the Gaussian is narrow.
inline constexpr Index kLeastFreeForPatches = 130;
/// They begin after one step for this many variables. Until then most steps go straight to a bound.
inline constexpr Index kVariablesPerPlainStep = 7;
/// Where SMO zigzags, steps this many times the best one save steps (over-relaxation).
inline constexpr double kStretch = 1.3;
inline constexpr double kPatchStretch = 1.4;
/// SMO is crawling after this many steps for each variable. It then leaves too many variables free, so
/// pivoting is expected to have only some more than when SMO began.
inline constexpr Index kCrawlingSteps = 8;
inline constexpr Index kCrawlGrowth = 2;
inline constexpr Index kCrawlLeeway = 48;
/// A crawl is expected to take this many times as long again for each digit that is still to be gained, of
/// which there are at most so many. The goal is 0 while ρ is.
inline constexpr double kCrawlsPerDigit = 2;
inline constexpr double kMostDigitsLeft = 6;

// Rounding at a bound

/// A β this close to a bound, as a part of the largest β, is put on it if f does not show the move.
inline constexpr double kCrumb = 1e-12;
/// f does not show a move that is this part of the gap, or this part of its largest term.
inline constexpr double kUnseenInGap = 1e-3;
inline constexpr double kUnseenInTerm = 1e-14;

// When to give up. With the steps of a round and the number of sweeps both bounded, every solve ends.

/// A round ends unfinished after this many steps: some, and more for each of its variables.
inline constexpr Index kLeastSmoSteps = 1000;
inline constexpr Index kSmoStepsPerVariable = 20;
inline constexpr Index kLeastPivots = 100;
inline constexpr Index kPivotsPerVariable = 10;
/// The most sweeps: these, and one for each variable. Ordinary solves take tens or hundreds.
inline constexpr Index kMostSweeps = 20'000;
/// Rounds in a row that may gain nothing.
inline constexpr int kMostStalls = 12;
/// Signs that rounding is driving the solver, and how many of them a sure sign counts for.
inline constexpr int kMostDoubts = 600;
inline constexpr int kSureDoubt = 10;
/// A violation within this many times its own error bound is such a sign.
inline constexpr double kDoubtfulViolation = 4;
/// Cycles are looked for after this many rounds. Two rounds ended alike if the worst and the objective agree
/// this closely.
inline constexpr Index kRoundsBeforeCycles = 16;
inline constexpr double kSameWorst = 1e-6;
inline constexpr double kSameObjective = 1e-12;
/// ν-classification has no margin if float64 could not give f to this tolerance, after dividing by ρ.
inline constexpr double kMarginTolerance = 1e-3;
/// ρ is known long before the solve ends. It is trusted once the worst is within this many times the least ρ
/// that would do, in this many sweeps in a row.
inline constexpr double kWorstOverRho = 1000;
inline constexpr int kSweepsWithoutMargin = 2;
/// Meanwhile the goal is this part of that least ρ.
inline constexpr double kGoalWithoutMargin = 0.1;

}  // namespace svm
