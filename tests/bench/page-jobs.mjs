// The page's longer jobs. Each function runs in the page, and resolves when its work is done and on screen.

/** Opens a view, and waits until `done` is true of it. */
const viewing = (view, done) => `(async () => {
  const { store, shadowRoot } = document.querySelector("svm-playground");
  store.look({ view: "${view}" });
  const shown = () => shadowRoot.querySelector(".view");
  do await new Promise((resolve) => setTimeout(resolve, 10));
  while (!shown() || !(${done})(shown()));
})()`;

/** Trains `count` models from cold, each with cross-validation, as marking does for each answer. */
const marking = (count) => `(async () => {
  const { engine, problem } = document.querySelector("svm-playground").store;
  const { data, options } = problem.value;
  const answer = (_, at) => ({ data, options: { ...options, cross: 5, gamma: 1 + (at % 30) } });
  await engine.value.spread("assess", Array.from({ length: ${count} }, answer));
})()`;

export const JOBS = {
  tune: viewing("tune", (view) => /Best:/.test(view.textContent) && !view.querySelector(".status button")),
  compare: viewing("compare", (view) => view.querySelectorAll('figure[aria-busy="false"]').length === 3),
  marking: marking(120),
};

/** More work than the helpers can finish during a gesture. */
export const ENDLESS = `void ${marking(100_000)}.catch(() => {})`;
