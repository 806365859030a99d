// Random actions on the real page, beside a plain model of what the work should then be.
import fc from "fast-check";
import { expect, open, openHost, SITE, settled, test } from "./support.ts";

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS = 70;

const SCENES = [
  {
    points: [
      [-1, -1, "A"],
      [1, 1, "B"],
    ],
    options: { gamma: 2, cost: 3 },
  },
  {
    points: [
      [-1, 1, "A"],
      [1, -1, "B"],
      [1, 1, "B"],
    ],
    options: { gamma: 5, cost: 8 },
  },
];
const LOCKS = [undefined, [], ["gamma"], ["points"], ["cost", "points"]];

class Model {
  work = { points: 80, gamma: undefined, cost: undefined };
  locked = [];
  past = [];
  future = [];
  inLesson = false;

  edit(key, value) {
    if (this.locked.includes(key) || this.work[key] === value) return;
    this.past.push(this.work);
    this.work = { ...this.work, [key]: value };
    this.future = [];
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.work);
    this.work = from.pop();
  }
}

/** How a host reaches the playground: as its own page, or by messages to a frame. */
const HOSTS = {
  page: {
    start: (page) => open(page).then(() => page),
    set: (page, scene) =>
      page.locator("svm-playground").evaluate((element, value) => (element.scene = value), scene),
    reload: (page) => page.reload().then(() => settled(page)),
  },
  frame: {
    async start(page) {
      await openHost(page, `<iframe width="1200" height="680" src="${SITE}index.html"></iframe>`);
      return page.frames()[1];
    },
    set: (page, scene) =>
      page.evaluate(async (value) => {
        const heard = new Promise((done) =>
          addEventListener("message", ({ data }) => data.type === "svm-scene" && done()),
        );
        frames[0].postMessage({ type: "svm-set-scene", scene: value }, "*");
        frames[0].postMessage({ type: "svm-get-scene" }, "*");
        await heard;
      }, scene),
  },
};

for (const [name, host] of Object.entries(HOSTS)) {
  test(`the work in a ${name} is what a plain model says, through reloads, lessons, scenes and locks`, async ({
    page,
  }) => {
    test.setTimeout(240_000);
    const frame = await host.start(page);
    await settled(frame);
    const element = frame.locator("svm-playground");
    const model = new Model();
    let clicks = 0;

    async function set(number, locks = LOCKS[number % LOCKS.length]) {
      const { points, options } = SCENES[number % SCENES.length];
      await host.set(page, { points, options, locked: locks });
      Object.assign(model, { work: { points: points.length, ...options }, locked: locks ?? model.locked });
      // Which earlier steps a new scene leaves to undo is tested elsewhere, so the model stops at it.
      Object.assign(model, { past: [], future: [], inLesson: false });
      clicks = 0;
    }

    async function type(key, number) {
      const box = frame.getByRole("spinbutton", { name: `${key} value` });
      if (model.inLesson || (await box.isDisabled())) return;
      await box.fill(String(number + 1));
      await box.press("Enter");
      model.edit(key, number + 1);
    }

    const press = (label) => frame.getByRole("button", { name: label, exact: true }).click();
    const surface = frame.locator('[part="plot"]');

    const actions = {
      set,
      gamma: (number) => type("gamma", number),
      cost: (number) => type("cost", number),
      refused: (number) =>
        host.set(page, [{ lesson: "margn" }, { dataset: "nothing" }, { options: { cost: -1 } }][number % 3]),
      async draw() {
        if (model.inLesson) return actions.wander();
        const { width, height } = await surface.boundingBox();
        // Each click has a place of its own, clear of every point.
        const position = {
          x: width * (0.4 + 0.05 * (clicks % 5)),
          y: height * (0.25 + 0.05 * Math.floor(clicks / 5)),
        };
        clicks++;
        await surface.click({ position });
        model.edit("points", model.work.points + 1);
      },
      async undo() {
        if (model.inLesson || !model.past.length) return;
        await surface.press("Control+z");
        model.travel(model.past, model.future);
      },
      async redo() {
        if (model.inLesson || !model.future.length) return;
        await surface.press("Control+y");
        model.travel(model.future, model.past);
      },
      async wander() {
        if (model.inLesson) await surface.click();
      },
      async lesson() {
        if (model.inLesson) await press("Leave the lesson");
        else await frame.evaluate(() => (location.hash = "lesson=support-vectors"));
        model.inLesson = !model.inLesson;
      },
      async reload() {
        if (!host.reload) return;
        await host.reload(page);
        Object.assign(model, { past: [], future: [] });
      },
    };

    const seen = () =>
      element.evaluate(({ scene }) => {
        const { points, options } = scene.behind ?? scene;
        const work = { points: points.length, gamma: options.gamma, cost: options.cost };
        return { work, locked: scene.locked ?? [], inLesson: Boolean(scene.lesson) };
      });

    await set(0);
    const kinds = [...Object.keys(actions), "draw", "draw", "undo"];
    const done = [];
    for (const [kind, number] of fc.sample(fc.tuple(fc.constantFrom(...kinds), fc.nat(29)), {
      seed: SEED,
      numRuns: ACTIONS,
      unbiased: true,
    })) {
      done.push(kind);
      await actions[kind](number);
      const { work, locked, inLesson } = model;
      await expect.poll(seen, { message: done.join(" ") }).toEqual({ work, locked, inLesson });
    }
  });
}
