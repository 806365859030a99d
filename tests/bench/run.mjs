import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { installBrowsers } from "../../scripts/browsers.mjs";
import { findProgram, run } from "../../scripts/shell.mjs";
import { compile } from "../../scripts/toolchain.mjs";
import { footprint, resolve } from "./alone.mjs";
import { groups } from "./cases.mjs";
import { compare } from "./compare.mjs";
import { timePage } from "./page.mjs";
import { stopPeers } from "./peers.mjs";
import { reading } from "./reading.mjs";
import { nameOf, summary, tablePrinter } from "./report.mjs";

const usage = `Usage: npm run bench -- [options]
  --seed <number>   Draws other data (default 1)
  --only <text>     A group, or any part of "group: case"; may be repeated
  --reuse-peers     Takes the peers' times from an earlier run on the same data
  --skip-build      Times the builds that are already in dist and build/native
  --skip-native     Leaves out the native build
Groups: ${groups.map((group) => group.name).join(", ")}`;

const flag = { type: "boolean" };
const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    only: { type: "string", multiple: true },
    "reuse-peers": flag,
    "skip-build": flag,
    "skip-native": flag,
    help: flag,
  },
});

function isChosen(group, entry) {
  const matches = (text) =>
    groups.some(({ name }) => name === text)
      ? group.name === text
      : `${group.name}: ${nameOf(entry)}`.includes(text);
  return flags.only?.some(matches) ?? true;
}

const chosen = groups
  .map((group) => ({ ...group, cases: group.cases.filter((entry) => isChosen(group, entry)) }))
  .filter((group) => group.cases.length > 0);
const seed = Number(flags.seed);
if (flags.help || chosen.length === 0 || !Number.isInteger(seed)) {
  console.log(usage);
  process.exit(flags.help ? 0 : 1);
}

const needsPage = chosen.some(({ task }) => task === "page");
const needsLibrary = chosen.some(({ task }) => task !== "page");
if (needsPage && !findProgram("chromium")) installBrowsers();
if (!flags["skip-build"]) {
  run(process.execPath, ["scripts/build.mjs", ...(needsPage ? [] : ["--skip-page"])]);
  if (needsLibrary && !flags["skip-native"]) compile("native");
}

const { load } = await import("../../dist/lib/index.js");
const context = {
  svm: await load(),
  load,
  seed,
  reusePeers: flags["reuse-peers"],
  native: !flags["skip-native"] && "build/native/svm-bench",
};

/** A task's function takes a case and the context, and returns `{ cells, ratio, fault }`. */
const measures = {
  train: compare,
  predict: compare,
  shade: compare,
  validate: compare,
  tune: compare,
  resolve,
  footprint,
  page: timePage,
  reading,
};

console.log(`\n${cpus()[0].model}, Node ${process.version}, seed ${seed}`);
const summaries = [];
for (const { cases, ...group } of chosen) {
  console.log(`\n### ${group.title}\n`);
  const print = tablePrinter(cases.map(nameOf));
  const rows = [];
  for (const own of cases) {
    const entry = { task: group.task, peers: group.peers, ...own };
    const measure = async () => measures[entry.task](entry, context);
    const row = await measure().catch((error) => ({ fault: error.message }));
    print(nameOf(entry), row);
    rows.push(row);
    if (row.fault) process.exitCode = 1;
  }
  summaries.push(summary(group, rows));
}
stopPeers();
console.log(`\n### Summary\n\n${summaries.map((line) => `- ${line}`).join("\n")}`);
