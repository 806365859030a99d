// Times dist/index.html in Chromium, with input that goes through the browser as a mouse's does.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { median, quantile, range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { findProgram } from "../../scripts/shell.mjs";
import { ENDLESS, JOBS } from "./page-jobs.mjs";
import { installProbe } from "./page-probe.mjs";

const PAGE = new URL("../../dist/index.html", import.meta.url);
const EMPTY_PAGE = new URL("empty-page.html", import.meta.url);
const LOADS = 5;
const MOVES = 200;
/** In milliseconds. It is out of step with the screen, so that moves land all through a frame. */
const MOVE_INTERVAL = 15;
/** A new window keeps the browser busy for a while, which is none of the page's work. */
const WINDOW_OPENING = 700;

async function settle(page) {
  await page.waitForFunction(
    () =>
      probe.firstPicture &&
      !probe.waiting.length &&
      document.querySelector("svm-playground").store.training.settled.value,
    undefined,
    { polling: 25 },
  );
}

async function open(page, address) {
  await page.addInitScript(installProbe);
  await page.goto(address);
  await settle(page);
}

/** 500 points in clouds round a ring, each of which overlaps its neighbours. */
function overlapping(classes, seed) {
  const noise = randomNormal.source(randomLcg(seed))(0, 0.28);
  const points = range(500).map((row) => {
    const angle = (2 * Math.PI * row) / classes;
    return [0.5 * Math.cos(angle) + noise(), 0.5 * Math.sin(angle) + noise(), "ABCDEFGH"[row % classes]];
  });
  return { points, options: { gamma: 3, cost: 10 }, viewport: { x: [-1.5, 1.5], y: [-1.5, 1.5] } };
}

/** Each gesture gives the pointer's place in the window, as `along` runs from 0 to 1. */
const gestures = {
  /** On the empty page, which shows what the browser alone takes. */
  line: () => (along) => [100 + 700 * along, 200],

  /** Takes the first point twice round a circle about the plot's middle, through both classes. */
  async drag(page) {
    const box = await page.locator('[part="plot"]').boundingBox();
    const [right, up] = await page.locator("svm-playground").evaluate(({ store }) => {
      const { window, width } = store.frame.value;
      return store.scene.value.points[0]
        .slice(0, 2)
        .map((value) => (value * width) / (window.x[1] - window.x[0]));
    });
    const [radius, start] = [Math.hypot(right, up), Math.atan2(up, right)];
    return (along) => [
      box.x + box.width / 2 + radius * Math.cos(start + 4 * Math.PI * along),
      box.y + box.height / 2 - radius * Math.sin(start + 4 * Math.PI * along),
    ];
  },

  /** Sweeps γ from end to end, and back. */
  async sweep(page) {
    const box = await page.getByRole("slider", { name: "gamma" }).boundingBox();
    return (along) => [box.x + 1 + (box.width - 2) * (1 - Math.abs(1 - 2 * along)), box.y + box.height / 2];
  },
};

/** Moves on a timetable, without waiting for the page, as a hand does. */
async function perform(page, path) {
  await page.mouse.move(...path(0));
  await page.mouse.down();
  await page.evaluate(() => probe.followEdits?.());
  // Playwright's own mouse runs a script in the page at each move of a drag.
  const session = await page.context().newCDPSession(page);
  const moves = [];
  for (let move = 1; move <= MOVES; move++) {
    const [x, y] = path(move / MOVES);
    moves.push(session.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", x, y }));
    await sleep(MOVE_INTERVAL);
  }
  await Promise.all(moves);
  await page.mouse.up();
}

async function timeLoads(newPage, address) {
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await newPage();
    await open(page, address);
    times.push(await page.evaluate(() => probe.firstPicture));
    await page.close();
  }
  return { times };
}

async function timeGesture(page, address, { gesture, classes, busy }, seed) {
  const empty = gesture === "line";
  await (empty ? page.goto(EMPTY_PAGE.href) : open(page, address));
  if (classes) {
    const scene = overlapping(classes, seed);
    await page
      .locator("svm-playground")
      .evaluate((element, given) => void Object.assign(element, { scene: given }), scene);
    await settle(page);
  }
  if (busy) await page.evaluate(ENDLESS);
  await perform(page, await gestures[gesture](page));
  const released = performance.now();
  if (!empty) await settle(page);
  const settling = empty ? undefined : performance.now() - released;
  const result = await page.evaluate(() => ({
    times: probe.latencies,
    arrivals: probe.arrivals,
    long: probe.longTasks?.length,
  }));
  if (!result.times.length) throw new Error("The gesture changed nothing.");
  return { ...result, settling };
}

/** The page starts a helper for each core that the browser reports. The times include starting them. */
async function timeJob(newPage, address, job) {
  const times = [];
  for (const value of [1, 2]) {
    const page = await newPage();
    await page.addInitScript((cores) => Object.defineProperty(navigator, "hardwareConcurrency", cores), {
      value,
    });
    await open(page, address);
    const start = performance.now();
    await page.evaluate(JOBS[job]);
    times.push(performance.now() - start);
    await page.close();
  }
  return { cells: { "one, ms": times[0], "two, ms": times[1] }, ratio: times[0] / times[1] };
}

/** A case's `role` tells the targets which cases to set against each other. */
export async function timePage(entry, { seed }) {
  const { link, gesture, job, density = 1, role } = entry;
  const browser = await chromium.launch({ executablePath: findProgram("chromium") });
  try {
    const newPage = async () => {
      const page = await browser.newPage({
        viewport: { width: 1280, height: 720 },
        deviceScaleFactor: density,
      });
      await sleep(WINDOW_OPENING);
      return page;
    };
    const address = link ? `${PAGE}#${link}&seed=${seed}` : PAGE.href;
    if (job) return await timeJob(newPage, address, job);
    const {
      times,
      arrivals = [],
      settling,
      long,
    } = await (gesture ? timeGesture(await newPage(), address, entry, seed) : timeLoads(newPage, address));
    const figures = { median: median(times), p95: quantile(times, 0.95) };
    return {
      cells: {
        samples: times.length,
        "median ms": figures.median,
        "p95 ms": figures.p95,
        // The rest of a latency is the wait for the screen's next frame, and the drawing.
        "p95 to model": quantile(arrivals, 0.95),
        "tasks over 50 ms": long,
        "release to final picture": settling,
      },
      ...figures,
      long,
      role,
      firstPicture: role === "opening" ? figures.median : undefined,
    };
  } finally {
    await browser.close();
  }
}
