// Times dist/index.html in Chromium, with input that goes through the browser as a mouse's does.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { greatest, median, quantile } from "d3-array";
import { findProgram } from "../../scripts/shell.mjs";
import { installProbe } from "./page-probe.mjs";

const PAGE = new URL("../../dist/index.html", import.meta.url);
const EMPTY_PAGE = new URL("empty-page.html", import.meta.url);
const LOADS = 5;
const MOVES = 200;
/** In milliseconds. It is out of step with the screen, so that moves land all through a frame. */
const MOVE_INTERVAL = 15;
/** The page writes its address a moment after an edit, and that task counts too. */
const AFTERMATH = 500;
/** A new window keeps the browser busy for a while, which is none of the page's work. */
const WINDOW_OPENING = 1000;

async function settle(page) {
  await page.waitForFunction(
    () =>
      probe.firstPicture &&
      !probe.waiting.length &&
      document.querySelector("svm-playground").store.training.settled.value,
    undefined,
    { polling: 100 },
  );
  await sleep(AFTERMATH);
}

async function open(page, address) {
  await page.addInitScript(installProbe);
  await page.goto(address);
  await settle(page);
}

/** The longest task on the page's main thread during `work`, by the clock and by the thread's own CPU time. */
async function longestTask(browser, page, work) {
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"],
  });
  await work();
  // The browser's own interface has main threads too, so a mark picks out the page's.
  await page.evaluate(() => void performance.mark("page"));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === "page");
  const tasks = traceEvents.filter(
    (event) => event.name === "RunTask" && event.pid === pid && event.tid === tid,
  );
  const longest = (key) => greatest(tasks, (task) => task[key])[key] / 1000;
  return { task: longest("dur"), cpu: longest("tdur") };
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

/** Tracing slows the page, so the times come from one run and the longest task from another. */
async function twice(browser, newPage, { prepare, work, read }) {
  const result = {};
  for (const traced of [false, true]) {
    const page = await newPage();
    const prepared = await prepare?.(page);
    const run = () => work(page, prepared);
    Object.assign(
      result,
      await (traced ? longestTask(browser, page, run) : run().then(() => page.evaluate(read))),
    );
    await page.close();
  }
  return result;
}

async function timeLoads(browser, newPage, address) {
  const loads = [];
  const steps = { work: (page) => open(page, address), read: () => ({ time: probe.firstPicture }) };
  for (let load = 0; load < LOADS; load++) loads.push(await twice(browser, newPage, steps));
  const middle = (key) => median(loads, (load) => load[key]);
  return { times: loads.map(({ time }) => time), task: middle("task"), cpu: middle("cpu") };
}

async function timeGesture(browser, newPage, address, gesture) {
  const empty = gesture === "line";
  const result = await twice(browser, newPage, {
    async prepare(page) {
      await (empty ? page.goto(EMPTY_PAGE.href) : open(page, address));
      return gestures[gesture](page);
    },
    async work(page, path) {
      await perform(page, path);
      if (!empty) await settle(page);
    },
    read: () => ({ times: probe.latencies, arrivals: probe.arrivals }),
  });
  if (!result.times.length) throw new Error("The gesture changed nothing.");
  return result;
}

/** `guides` names the figures of this case that the summary sets against the targets. */
export async function timePage({ points, gesture, density = 1, guides = [] }, { seed }) {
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
    const address = points ? `${PAGE}#dataset=moons&size=${points}&noise=0.5&seed=${seed}` : PAGE.href;
    const {
      times,
      arrivals = [],
      task,
      cpu,
    } = await (gesture ? timeGesture : timeLoads)(browser, newPage, address, gesture);
    const figures = { firstPicture: median(times), latency: quantile(times, 0.95), task };
    return {
      cells: {
        samples: times.length,
        "median ms": median(times),
        "p95 ms": figures.latency,
        // The rest of a latency is the wait for the screen's next frame, and the drawing.
        "p95 to model": quantile(arrivals, 0.95),
        "longest task": task,
        "by CPU time": cpu,
      },
      ...Object.fromEntries(guides.map((key) => [key, figures[key]])),
    };
  } finally {
    await browser.close();
  }
}
