import { effect, untracked } from "@preact/signals-core";
import { AsyncDirective, directive } from "lit/async-directive.js";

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
      else queueMicrotask(() => this.#stop === stop && this.setValue(this.#track()));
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
