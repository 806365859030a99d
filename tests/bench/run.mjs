import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { installBrowsers } from "../../scripts/browsers.mjs";
import { findProgram, run } from "../../scripts/shell.mjs";
import { compile } from "../../scripts/toolchain.mjs";
import { growth, resolve, typedShade, votes } from "./alone.mjs";
import { groups } from "./cases.mjs";
import { compare } from "./compare.mjs";
import { marking } from "./marking.mjs";
import { timePage } from "./page.mjs";
import { stopPeers } from "./peers.mjs";
import { reading } from "./reading.mjs";
import { nameOf, printSummary, tablePrinter } from "./report.mjs";
import { surveyCases } from "./survey.mjs";

const usage = `Usage: npm run bench -- [options]
  --seed <number>     Draws other data, and another survey (default 1)
  --only <text>       A group, or any part of "group: case"; may be repeated
  --all               Adds the slower extras
  --problems <count>  How many the survey draws (default 70)
  --size <share>      Keeps the survey to problems of this share of its largest work (default 1)
  --native            Also builds the C++ library for this processor, and times its training
  --reuse-peers       Takes the peers' times from an earlier run on the same data
  --skip-build        Times the builds that are already in dist and build/native
Groups: ${groups.map((group) => group.name).join(", ")}`;

const flag = { type: "boolean" };
const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    only: { type: "string", multiple: true },
    all: flag,
    problems: { type: "string", default: "70" },
    size: { type: "string", default: "1" },
    native: flag,
    "reuse-peers": flag,
    "skip-build": flag,
    help: flag,
  },
});
const [seed, problems, size] = [flags.seed, flags.problems, flags.size].map(Number);

function isChosen(group, entry) {
  const matches = (text) =>
    groups.some(({ name }) => name === text)
      ? group.name === text && (flags.all || !entry.extra)
      : `${group.name}: ${nameOf(entry)}`.includes(text);
  return flags.only?.some(matches) ?? (flags.all || !(group.extra || entry.extra));
}

const valid = Number.isInteger(seed) && problems >= 1 && size >= 1e-6;
const chosen = (valid ? groups : [])
  .map(({ cases = surveyCases(seed, problems, size), ...group }) => ({
    ...group,
    cases: cases.filter((entry) => isChosen(group, entry)),
  }))
  .filter((group) => group.cases.length > 0);
if (flags.help || chosen.length === 0) {
  console.log(usage);
  process.exit(flags.help ? 0 : 1);
}

const needsPage = chosen.some(({ task }) => task === "page");
if (needsPage && !findProgram("chromium")) installBrowsers();
if (!flags["skip-build"]) {
  run(process.execPath, ["scripts/build.mjs", ...(needsPage ? [] : ["--skip-page"])]);
  if (flags.native) compile("native");
}

const { load } = await import("../../dist/lib/index.js");
const context = {
  svm: await load(),
  load,
  seed,
  reusePeers: flags["reuse-peers"],
  native: flags.native && "build/native/svm-bench",
};

/** A task's function takes a case and the context, and returns `{ cells, ratio, remark, fault }`. */
const measures = {
  train: compare,
  first: compare,
  predict: compare,
  shade: compare,
  validate: compare,
  tune: compare,
  resolve,
  growth,
  votes,
  typedShade,
  page: timePage,
  reading,
  marking,
};

console.log("\n## Every case");
const results = [];
for (const { cases, ...group } of chosen) {
  const { task, peers, random, limit } = group;
  const print = tablePrinter(group.title);
  const rows = [];
  for (const own of cases) {
    const entry = { task, peers, random, limit, ...own };
    const measure = async () => measures[entry.task](entry, context);
    const row = { name: nameOf(entry), ...(await measure().catch((error) => ({ fault: error.message }))) };
    print(row);
    rows.push(row);
    if (row.fault) process.exitCode = 1;
  }
  results.push({ ...group, rows });
}
stopPeers();

const minutes = (process.uptime() / 60).toFixed(1);
console.log(
  `\n## Results\n\nSeed ${seed}, on ${cpus()[0].model} with Node ${process.version}, in ${minutes} minutes.`,
);
printSummary(results);
