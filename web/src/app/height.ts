/** Tells the parent how tall the frame should be, in the message that Canvas LMS obeys. */
export function reportHeight(element: HTMLElement): void {
  let asked = 0;
  // The playground fills the height that the author gave. Were it to fill the height that it asked for, too, a
  // frame that had grown would never shrink again.
  const fill = () => {
    if (innerHeight && Math.abs(innerHeight - asked) > 1)
      element.style.setProperty("--svm-height", `${innerHeight}px`);
  };
  fill();
  addEventListener("resize", fill);
  new ResizeObserver(() => {
    if (!element.offsetHeight || element.offsetHeight === asked) return;
    asked = element.offsetHeight;
    parent.postMessage({ subject: "lti.frameResize", height: asked }, "*");
  }).observe(element);
}
