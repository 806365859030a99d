/**
 * Runs in the page before its own script, and fills `window.probe` with times in milliseconds.
 * A picture counts once the frame that drew it has left the main thread.
 */
export function installProbe() {
  /** The edits that no picture has answered yet, oldest first. */
  const waiting = [];
  const probe = { firstPicture: undefined, latencies: [], waiting };
  window.probe = probe;
  const store = () => document.querySelector("svm-playground").store;

  let moved;
  const noteMove = (event) => (moved = (event.getCoalescedEvents()[0] ?? event).timeStamp);
  probe.followEdits = () => {
    for (const type of ["pointerrawupdate", "pointermove"]) addEventListener(type, noteMove, true);
    store().problem.subscribe((problem) => moved && waiting.push({ problem, moved }));
  };

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    drawImage.call(this, image, ...place);
    const { picture, outcome } = store().training;
    if (image !== picture.peek()?.tint?.image) return;
    // An edit that was skipped waits for the picture of a later one.
    const answered = waiting.splice(
      0,
      waiting.findIndex((edit) => edit.problem === outcome.peek().problem) + 1,
    );
    const afterFrame = () => {
      const now = performance.now();
      probe.firstPicture ??= now;
      probe.latencies.push(...answered.map((edit) => now - edit.moved));
    };
    scheduler.postTask(afterFrame, { priority: "user-blocking" });
  };
}
