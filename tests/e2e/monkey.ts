/**
 * Runs in the page: does `count` things that a visitor could, chosen by `Math.random`, and gives the names of the
 * views and lessons that it passed through. It does not wait for the model, so that edits overtake training.
 */
export async function actAtRandom(count: number) {
  const { shadowRoot: root, store } = document.querySelector("svm-playground");
  const surface = root.querySelector('[part="plot"]');
  const pick = (list) => list[Math.floor(Math.random() * list.length)];
  const fire = (target, Kind, type, details = {}) =>
    target.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...details }));
  const frame = () => new Promise(requestAnimationFrame);
  const somewhere = () => {
    const { x, y, width, height } = surface.getBoundingClientRect();
    return {
      clientX: x + Math.random() * width,
      clientY: y + Math.random() * height,
      pointerId: 1,
      pointerType: "mouse",
    };
  };

  async function stroke() {
    fire(surface, PointerEvent, "pointerdown", { ...somewhere(), shiftKey: Math.random() < 0.4 });
    if (Math.random() < 0.4) {
      fire(surface, PointerEvent, "pointermove", somewhere());
      await frame();
      fire(surface, PointerEvent, "pointermove", somewhere());
    }
    fire(surface, PointerEvent, Math.random() < 0.95 ? "pointerup" : "pointercancel", somewhere());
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
    const details = Math.random() < 0.2 ? { key: pick(["z", "z", "y"]), ctrlKey: true } : { key: pick(keys) };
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
    const target = pick(usable);
    if (!target) return;
    if (target.matches("button, summary, [type=checkbox], [type=radio]")) return target.click();
    if (target.matches("select")) target.selectedIndex = pick([...target.options]).index;
    else if (target.type === "range") target.value = +target.min + Math.random() * (target.max - target.min);
    else target.value = pick([-1, 0, 0.1, 0.5, 1, 2, 10]);
    for (const type of ["input", "change"]) fire(target, Event, type);
  }

  function dismiss() {
    root.querySelector("dialog[open]")?.close();
    root.querySelector(".menu[open]")?.removeAttribute("open");
  }

  const seen = new Set();
  for (let done = 0; done < count; done++) {
    const covered = root.querySelector("dialog[open], .menu[open]");
    await pick(covered ? [control, control, dismiss] : [stroke, key, control, control])();
    await (done % 3 ? new Promise((next) => setTimeout(next)) : frame());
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
