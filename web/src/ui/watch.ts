import { effect, untracked } from "@preact/signals-core";
import { AsyncDirective, directive } from "lit/async-directive.js";

/** In milliseconds. Figures that change faster than this cannot be read. */
const CALM = 200;

let stroking = false;
let timer: ReturnType<typeof setTimeout> | undefined;
const waiting: (() => void)[] = [];

/** Renders whatever has changed, without waiting for its turn. */
export function renderNow(): void {
  clearTimeout(timer);
  timer = undefined;
  // One at a time, so that a template that throws does not take the others with it.
  for (let render = waiting.shift(); render; render = waiting.shift()) render();
}

function schedule(render: () => void): void {
  waiting.push(render);
  if (stroking) timer ??= setTimeout(renderNow, CALM);
  else queueMicrotask(renderNow);
}

/** Laying out text costs more than training does, so during a stroke the plot alone is drawn in every frame. */
export function calmDuringStroke(on: boolean): void {
  stroking = on;
  if (!on) queueMicrotask(renderNow);
}

class Watch extends AsyncDirective {
  #template?: () => unknown;
  #stop?: () => void;

  render(template: () => unknown): unknown {
    this.#template = template;
    return this.isConnected ? this.#track() : untracked(template);
  }

  /** Runs the template, and sees that the first change to a signal that it read runs it once more. */
  #track(): unknown {
    this.#stop?.();
    let result: unknown;
    let fresh = true;
    const stop = effect(() => {
      if (fresh) result = this.#template?.();
      else schedule(() => this.#stop === stop && this.setValue(this.#track()));
      fresh = false;
    });
    this.#stop = stop;
    return result;
  }

  protected override disconnected(): void {
    this.#stop?.();
    this.#stop = undefined;
  }

  protected override reconnected(): void {
    this.setValue(this.#track());
  }
}

/** Shows what a template gives, and renders that part alone again when a signal that it read changes. */
export const watch: (template: () => unknown) => unknown = directive(Watch);
