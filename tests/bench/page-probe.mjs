/**
 * Runs in the page before its own script, and fills `window.probe` with times in milliseconds.
 * A picture counts once the frame that drew it has left the main thread.
 */
export function installProbe() {
  /** The edits that no picture has answered yet, oldest first. */
  const waiting = [];
  const probe = { firstPicture: undefined, latencies: [], arrivals: [], waiting };
  window.probe = probe;
  // A browser reports only the tasks of over 50 ms.
  probe.longTasks = [];
  new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries())).observe({ type: "longtask" });
  const store = () => document.querySelector("svm-playground").store;

  /** An edit that was skipped waits for the model of a later one. */
  const countAnswered = () => {
    const { sketched, outcome } = store().training;
    const problem = sketched.peek() ?? outcome.peek()?.problem;
    return waiting.findIndex((edit) => edit.problem === problem) + 1;
  };

  /** The time of the move that the next edit answers, of the newest move, and of the newest that has made an edit. */
  let [moved, newest, applied] = [undefined, 0, 0];
  // A frame's `pointermove` also lists the moves that have made their own edits already, as `pointerrawupdate`.
  const noteMove = (event) => {
    moved = (event.getCoalescedEvents().find(({ timeStamp }) => timeStamp > applied) ?? event).timeStamp;
    newest = event.timeStamp;
  };
  probe.followEdits = () => {
    probe.longTasks = [];
    for (const type of ["pointerrawupdate", "pointermove"]) addEventListener(type, noteMove, true);
    store().problem.subscribe((problem) => {
      if (moved) waiting.push({ problem, moved });
      applied = newest;
    });
    store().training.picture.subscribe(() => {
      for (const edit of waiting.slice(0, countAnswered())) edit.arrived ??= performance.now();
    });
  };

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    drawImage.call(this, image, ...place);
    // Each mark is drawn this way too, with only its corner given.
    if (place.length < 4 || image !== store().training.picture.peek()?.tint?.image) return;
    const answered = waiting.splice(0, countAnswered());
    const afterFrame = () => {
      const now = performance.now();
      probe.firstPicture ??= now;
      probe.latencies.push(...answered.map((edit) => now - edit.moved));
      probe.arrivals.push(...answered.map((edit) => edit.arrived - edit.moved));
    };
    scheduler.postTask(afterFrame, { priority: "user-blocking" });
  };
}
