/**
 * Runs in the page: does `count` things that a visitor could, and gives the names of the views and lessons that it
 * passed through.
 *
 * A seed takes the same path on any machine, as far as it can. Actions come in bursts within one task, so each edit
 * overtakes the training of the one before, and no answer arrives between them. After a burst the model is awaited.
 */
export async function actAtRandom({ seed, count }: { seed: string; count: number }) {
  /** In milliseconds. Training that lasts longer is left running, where it may be overtaken or cancelled. */
  const LONGEST_WAIT = 2000;
  /** A number from 0 to 1 that depends on the text alone: FNV-1a, with each step mixed further. */
  const hash = (text) =>
    ([...text].reduce((sum, letter) => {
      const mixed = Math.imul(sum ^ letter.codePointAt(0), 0x01000193);
      return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
    }, 0x811c9dc5) >>>
      0) /
    2 ** 32;
  // Each action has its own numbers, so that one which goes differently does not shift those of the rest.
  let [done, drawn, drawnByPage] = [0, 0, 0];
  const random = () => hash(`${drawn++} ${done} ${seed}`);
  // The page draws for its spray, and also for each message to a worker, so its numbers start again at each event.
  Math.random = () => hash(`${drawnByPage++} page ${drawn} ${done} ${seed}`);
  // A browser grants the full screen only for a few seconds after a real gesture.
  Element.prototype.requestFullscreen = undefined;

  const { shadowRoot: root, store } = document.querySelector("svm-playground");
  const surface = root.querySelector('[part="plot"]');
  const pick = (list) => list[Math.floor(random() * list.length)];
  const fire = (target, Kind, type, details = {}) => {
    [drawn, drawnByPage] = [drawn + 1, 0];
    target.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...details }));
  };
  const frame = () => new Promise(requestAnimationFrame);
  async function rest() {
    const deadline = performance.now() + LONGEST_WAIT;
    // The plot learns of a new size only after the frame's callbacks.
    do await frame().then(() => new Promise((next) => setTimeout(next)));
    while (!store.training.idle && performance.now() < deadline);
  }
  const somewhere = () => {
    const { x, y, width, height } = surface.getBoundingClientRect();
    return {
      clientX: x + random() * width,
      clientY: y + random() * height,
      pointerId: 1,
      pointerType: "mouse",
    };
  };

  async function stroke() {
    // The spray would also add points by the clock.
    const { setInterval } = window;
    window.setInterval = () => 0;
    fire(surface, PointerEvent, "pointerdown", { ...somewhere(), shiftKey: random() < 0.4 });
    window.setInterval = setInterval;
    if (random() < 0.4) {
      fire(surface, PointerEvent, "pointermove", somewhere());
      await rest();
      fire(surface, PointerEvent, "pointermove", somewhere());
    }
    fire(surface, PointerEvent, random() < 0.95 ? "pointerup" : "pointercancel", somewhere());
  }

  function key() {
    const keys = [
      "ArrowLeft",
      "ArrowUp",
      "ArrowRight",
      "ArrowDown",
      "Enter",
      "n",
      "p",
      "Delete",
      "1",
      "2",
      "+",
      "-",
    ];
    const details = random() < 0.2 ? { key: pick(["z", "z", "y"]), ctrlKey: true } : { key: pick(keys) };
    for (const type of ["keydown", "keyup"]) fire(surface, KeyboardEvent, type, details);
  }

  /** Whatever would leave the page, or ask for thousands of points, is left to other tests. */
  const leaves = /download|copy|save|open|export|^points/i;
  function control() {
    const scope = root.querySelector("dialog[open]") ?? root.querySelector(".menu[open]") ?? root;
    const usable = [...scope.querySelectorAll("button, summary, select, input:not([type=file])")].filter(
      (each) =>
        !each.disabled && each.checkVisibility() && !leaves.test((each.ariaLabel ?? each.textContent).trim()),
    );
    // Each control draws a lot by its name, so one that comes and goes with a slow job seldom changes the choice.
    const names = usable.map((each) => (each.ariaLabel ?? each.textContent).replace(/[^a-z]/gi, ""));
    const lots = names.map((name, at) => {
      const namesakes = names.slice(0, at).filter((other) => other === name).length;
      return hash(`${name} ${namesakes} ${done} ${seed}`);
    });
    const target = usable[lots.indexOf(Math.max(...lots))];
    if (!target) return;
    if (target.matches("button, summary, [type=checkbox], [type=radio]")) return target.click();
    if (target.matches("select")) target.selectedIndex = pick([...target.options]).index;
    else if (target.type === "range") target.value = +target.min + random() * (target.max - target.min);
    else target.value = pick([-1, 0, 0.1, 0.5, 1, 2, 10]);
    for (const type of ["input", "change"]) fire(target, Event, type);
  }

  function dismiss() {
    root.querySelector("dialog[open]")?.close();
    root.querySelector(".menu[open]")?.removeAttribute("open");
  }

  const seen = new Set();
  for (; done < count; done++) {
    drawn = 0;
    const covered = root.querySelector("dialog[open], .menu[open]");
    await pick(covered ? [control, control, dismiss] : [stroke, key, control, control])();
    // The page renders in microtasks, which give no worker's answer a turn.
    for (let turn = 0; turn < 20; turn++) await undefined;
    if (done % 4 === 3) await rest();
    const { view, lesson } = store.scene.value;
    if (view) seen.add(`view ${view}`);
    if (lesson) seen.add(`lesson ${lesson}`);
  }
  dismiss();
  // A view that fills the screen may hide the plot.
  fire(root.host, KeyboardEvent, "keydown", { key: "Escape" });
  // Share's preview is a second playground, which goes once the dialog has closed.
  while (root.querySelector("svm-playground")) await frame();
  return [...seen];
}
