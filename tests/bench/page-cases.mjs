// The groups that time the page. See cases.mjs for their form.
import { max } from "d3-array";
import { atMost, least } from "./targets.mjs";

const moons = (size, more = "") => `dataset=moons&size=${size}&noise=0.5${more}`;

/** The largest ratio of one figure, between the cases that have a `role` and the one that is their `yardstick`. */
const against = (most, label, role, yardstick, figure) => ({
  label,
  unit: "×",
  most,
  of: (rows) =>
    max(rows, (row) => (row.role === role ? row[figure] : undefined)) /
    rows.find((row) => row.role === yardstick)?.[figure],
});

const heavy = { gesture: "drag", density: 2, role: "heavy" };

export const pageGroups = [
  {
    name: "page",
    title: "The page in Chromium, from opening or from the pointer to the picture",
    task: "page",
    targets: [
      atMost(300, "first picture", "firstPicture", " ms"),
      {
        label: "tasks over 50 ms in a gesture",
        unit: "",
        most: 0,
        of: (rows) => max(rows, (row) => row.long),
      },
      against(1.5, "a heavy scene against 20 points, median", "heavy", "light", "median"),
      against(1.25, "1,000 points against the empty page, 95th percentile", "thousand", "empty", "p95"),
      against(undefined, "the same drag with every helper busy, median", "beside", "thousand", "median"),
      against(
        undefined,
        "a sweep over 20,000 points against a drag among 1,000, median",
        "sweep",
        "thousand",
        "median",
      ),
    ],
    cases: [
      { name: "first picture", link: "", role: "opening" },
      { name: "drag on an empty page", gesture: "line", role: "empty" },
      { name: "drag among 1,000 points", gesture: "drag", link: moons(1000), role: "thousand" },
      {
        name: "the same, with every helper busy",
        gesture: "drag",
        link: moons(1000),
        busy: true,
        role: "beside",
      },
      { name: "drag among 20 points, at 2× density", ...heavy, link: moons(20), role: "light" },
      { name: "drag among 10,000 points, at 2× density", ...heavy, link: moons(10000) },
      { name: "drag among 2,000 points at γ 300, at 2× density", ...heavy, link: moons(2000, "&gamma=300") },
      { name: "drag among five overlapping classes, at 2× density", ...heavy, link: "", classes: 5 },
      {
        name: "drag with shading by probability, at 2× density",
        ...heavy,
        link: moons(300, "&probability=true"),
      },
      {
        name: "sweep γ over 20,000 points, to a sketch",
        gesture: "sweep",
        link: moons(20000),
        role: "sweep",
      },
      { name: "first picture of 20,000 points", link: moons(20000), extra: true },
      { name: "drag among 20,000 points", gesture: "drag", link: moons(20000), extra: true },
      { name: "sweep γ over 1,000 points", gesture: "sweep", link: moons(1000), extra: true },
    ],
  },
  {
    name: "cores",
    title: "The page's longer jobs, with one helper and with two",
    task: "page",
    targets: [least(1.6)],
    cases: [
      { name: "Tune, 600 points", job: "tune", link: moons(600) },
      { name: "Compare's three models, 10,000 points", job: "compare", link: moons(10000, "&gamma=30") },
      { name: "marking 120 answers of 1,000 points", job: "marking", link: moons(1000) },
      // These are long enough that starting the helpers, and the browser's compiling, are a small part of them.
      { name: "Tune, 3,000 points", job: "tune", link: moons(3000) },
      { name: "Compare's three models, 100,000 points", job: "compare", link: moons(100_000, "&gamma=30") },
      { name: "marking 120 answers of 4,000 points", job: "marking", link: moons(4000) },
    ],
  },
];
