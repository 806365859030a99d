import { signal } from "@preact/signals-core";
import { isUnedited } from "../scene/datasets.ts";
import { resolveScene } from "../scene/resolve.ts";
import { type Row, type Scene, toJSON } from "../scene/scene.ts";
import { checkScene } from "../scene/schema.ts";
import { outweighs, type Patch, patched, patchOf } from "./row-patch.ts";
import { readFromTab, tabHasStorage, writeToTab } from "./tab-storage.ts";
import { discard, openVault, seal, type Ticket, unseal } from "./vault.ts";

/** In characters, for one list of rows. Browsers give sessionStorage at least 2.5 million in all. */
const LIGHT = 250_000;
/** The scenes of this many of the tab's addresses are kept, for Back and Forward. */
const ENTRIES = 4;

/** How a record stands for rows that are in the vault. */
interface Reference {
  ticket: Ticket;
  patch: Patch;
}

/** Rows in the vault, from which later rows are patched. */
interface Base {
  ticket: Ticket;
  places: Map<Row, number>;
}

const baseOf = (ticket: Ticket, rows: readonly Row[]): Base => ({
  ticket,
  places: new Map(rows.map((row, place) => [row, place])),
});

/** A preset is generated again, so its points need no keeping. */
function lean(scene: Scene): object {
  const { points, behind, ...rest } = toJSON(scene);
  return {
    ...rest,
    points: isUnedited(scene) ? undefined : points,
    behind: scene.behind && lean(scene.behind),
  };
}

/** Keeps scenes with the tab. Each write is complete when it returns, so that a reload at any moment finds it. */
export class Keeper {
  /** Whether a reload would bring back the last scene written. */
  readonly working = signal(tabHasStorage());
  /** Settles once no rows are on their way to the vault. Until then, the history's state must be left alone. */
  idle: Promise<unknown> = Promise.resolve();
  #bases: Base[] = [];
  /** A duplicate of this tab shares what was sealed before, so only these are ever discarded. */
  #sealed: Ticket[] = [];
  readonly #lost = new Set<number>();

  constructor() {
    // If it cannot be opened, `seal` says so when it matters.
    openVault().catch(() => {});
  }

  /** The ids that have a scene, the last written first. */
  get entries(): string[] {
    return readFromTab("entries")?.split(" ") ?? [];
  }

  write(id: string, scene: Scene): void {
    const used: Base[] = [];
    const record = JSON.stringify(lean(scene), (key, value) =>
      key === "points" && Array.isArray(value) && outweighs(value, LIGHT) ? this.#refer(value, used) : value,
    );
    // The previous record's rows stay in the vault too, since Undo may bring their table back.
    this.#bases = [...new Set([...used, ...this.#bases])].slice(0, used.length + 1);
    const earlier = this.entries.filter((each) => each !== id);
    for (const old of earlier.splice(ENTRIES - 1)) writeToTab(`scene/${old}`);
    const written = writeToTab("entries", [id, ...earlier].join(" ")) && writeToTab(`scene/${id}`, record);
    // If the write failed, a reload must not bring back the older scene that is stored there.
    if (!written) writeToTab(`scene/${id}`);
    this.working.value = written && !used.some(({ ticket }) => this.#lost.has(ticket.id));
    this.#discardUnused([record, ...earlier.map((each) => readFromTab(`scene/${each}`))].join());
  }

  has(id: string): boolean {
    return readFromTab(`scene/${id}`) !== undefined;
  }

  /** The scene last written under `id`. Its rows are the vault's own, so that edits to them make a light patch. */
  async read(id: string): Promise<Scene> {
    const holders: { points: Reference | Row[] }[] = [];
    const scene = JSON.parse(readFromTab(`scene/${id}`) as string, (_, value) => {
      if (value?.points?.ticket) holders.push(value);
      return value;
    });
    for (const holder of holders) {
      const { ticket, patch } = holder.points as Reference;
      const rows = await unseal(ticket);
      this.#bases.unshift(baseOf(ticket, rows));
      holder.points = patched(rows, patch);
    }
    return resolveScene(checkScene(scene));
  }

  #refer(rows: readonly Row[], used: Base[]): Reference {
    for (const base of this.#bases) {
      const patch = patchOf(base.places, rows);
      if (outweighs(patch, LIGHT)) continue;
      used.push(base);
      return { ticket: base.ticket, patch };
    }
    const { ticket, stored } = seal(rows);
    const ended = stored.catch(() => {
      this.#lost.add(ticket.id);
      this.working.value = false;
    });
    this.idle = Promise.all([this.idle, ended]);
    this.#sealed.push(ticket);
    used.push(baseOf(ticket, rows));
    return { ticket, patch: [{ from: 0, to: rows.length }] };
  }

  #discardUnused(records: string): void {
    const needed = (ticket: Ticket) =>
      records.includes(ticket.key) || this.#bases.some((base) => base.ticket === ticket);
    for (const ticket of this.#sealed) if (!needed(ticket)) discard(ticket).catch(() => {});
    this.#sealed = this.#sealed.filter(needed);
  }
}
