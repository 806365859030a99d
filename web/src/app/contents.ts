/**
 * The classes that tell the style sheets what the app holds, each with the selector that finds it. They stand in
 * for the selector that looks at descendants, which the oldest Firefox that we support lacks.
 */
const CONTENTS = {
  "with-menus": "header :is(button, summary)",
  "with-panel": ".panel > *",
  "with-controls": ".panel > :not(.lesson)",
  "with-lesson": ".lesson",
  "with-view": ".view",
  "view-beside": ".below > .view",
  "view-in-panel": ".panel > .view",
  "view-filling": ".view.filling",
  "view-on-plot": ".view.on-plot",
  comparing: '[data-view="compare"]',
};

/** Keeps those classes true of `app`. An observer is called before the browser paints. */
export function classifyContents(app: Element): void {
  const update = () => {
    for (const [name, selector] of Object.entries(CONTENTS))
      app.classList.toggle(name, app.querySelector(selector) !== null);
  };
  new MutationObserver(update).observe(app, { childList: true, subtree: true });
  queueMicrotask(update);
}
