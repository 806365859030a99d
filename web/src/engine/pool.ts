import type { Connection } from "./connection.ts";

/** Each helper holds an engine and its memory, so a machine with many cores does not get one for each. */
const MOST_HELPERS = 6;
/** In milliseconds: helpers that have had no work for this long are ended. */
const LINGER = 60_000;

export const POOL_SIZE = Math.min(MOST_HELPERS, navigator.hardwareConcurrency || 2);

/** Workers beside the main plot's own, started as they are needed. Each does one job at a time. */
export class Pool {
  readonly #open: (lost: () => void) => Connection;
  /** How many cores are to be left to the main plot just now. */
  readonly #spared: () => number;
  readonly #helpers = new Set<Connection>();
  readonly #busy = new Set<Connection>();
  readonly #queue: { lend(helper: Connection): void; refuse(reason: Error): void }[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(open: (lost: () => void) => Connection, spared: () => number) {
    this.#open = open;
    this.#spared = spared;
  }

  /** Waits its turn for a helper, and has it until `work` settles. */
  async borrow<Result>(work: (helper: Connection) => Promise<Result>): Promise<Result> {
    const helper = await new Promise<Connection>((lend, refuse) => {
      this.#queue.push({ lend, refuse });
      this.dispatch();
    });
    try {
      return await work(helper);
    } finally {
      this.#busy.delete(helper);
      this.dispatch();
    }
  }

  /** Starts every helper ahead of its work. */
  fill(): void {
    while (this.#helpers.size < POOL_SIZE) this.#hire();
    this.dispatch();
  }

  /** Lends out as many helpers as there is room for. */
  dispatch(): void {
    const room = Math.max(1, POOL_SIZE - this.#spared());
    while (this.#queue.length && this.#busy.size < room) {
      const helper = [...this.#helpers].find((each) => !this.#busy.has(each)) ?? this.#hire();
      this.#busy.add(helper);
      this.#queue.shift()?.lend(helper);
    }
    clearTimeout(this.#timer);
    if (this.#helpers.size && !this.#busy.size)
      this.#timer = setTimeout(() => this.end(new Error("The helper had no work.")), LINGER);
  }

  /** Ends every helper, and fails all jobs with `reason`. Later work starts new ones. */
  end(reason: Error): void {
    clearTimeout(this.#timer);
    for (const helper of this.#helpers) helper.end(reason);
    this.#helpers.clear();
    for (const { refuse } of this.#queue.splice(0)) refuse(reason);
  }

  #hire(): Connection {
    const helper = this.#open(() => this.#helpers.delete(helper));
    this.#helpers.add(helper);
    return helper;
  }
}
