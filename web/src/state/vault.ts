// Rows that are too many for sessionStorage go to IndexedDB. That outlives the tab, so they are encrypted with a key
// that only the tab holds. WebCrypto will not do: it is absent over plain HTTP, and a reload could overtake it.
import { chacha20 } from "@noble/ciphers/chacha.js";
import { bytesToHex, concatBytes, hexToBytes, randomBytes } from "@noble/ciphers/utils.js";
import { createStore, del, get, promisifyRequest } from "idb-keyval";
import { invalid } from "../scene/invalid.ts";
import type { Cell, Row } from "../scene/scene.ts";

/** All that is needed to get some rows back. */
export interface Ticket {
  /** When they were stored, in milliseconds, and then a random number. */
  id: number;
  key: string;
  rows: number;
  width: number;
}

/** Nothing tells when another tab has closed, so what it left is deleted after this many milliseconds. */
const ABANDONED = 30 * 24 * 3600 * 1000;
/** Each key is used once. */
const NONCE = new Uint8Array(12);
const database = createStore("svm-playground", "tables");

/** Opens the database ahead of need, so that `seal` reaches it within the task that calls it. */
export async function openVault(): Promise<void> {
  const old = IDBKeyRange.upperBound(Date.now() - ABANDONED);
  await database("readwrite", (store) => promisifyRequest(store.delete(old)));
}

/**
 * Chromium and WebKit abandon a write to the database if the page unloads first, so until it is done the bytes are
 * in the history's state too. Firefox takes only 16 MB there, but finishes a transaction that was told to commit.
 */
function holdInHistory(id: number, bytes?: Uint8Array): void {
  try {
    history.replaceState({ ...history.state, sealed: { ...history.state?.sealed, [id]: bytes } }, "");
  } catch {}
}

async function put(id: number, bytes: Uint8Array): Promise<void> {
  await database("readwrite", (store) => {
    store.put(bytes, id);
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
  holdInHistory(id, undefined);
}

/** The numbers, with NaN in place of any other cell, and then those other cells as JSON. */
function encode(rows: readonly Row[], width: number): Uint8Array {
  const numbers = new Float64Array(rows.length * width);
  const others: Cell[] = [];
  let at = 0;
  for (const row of rows) {
    for (const cell of row) {
      if (typeof cell !== "number") others.push(cell);
      numbers[at++] = typeof cell === "number" ? cell : Number.NaN;
    }
  }
  return concatBytes(new Uint8Array(numbers.buffer), new TextEncoder().encode(JSON.stringify(others)));
}

function decode(bytes: Uint8Array, { rows, width }: Ticket): Row[] {
  const numbers = new Float64Array(bytes.buffer, 0, rows * width);
  const others: Cell[] = JSON.parse(new TextDecoder().decode(bytes.subarray(numbers.byteLength)));
  let next = 0;
  return Array.from({ length: rows }, (_, row) => {
    const cells: Cell[] = [];
    for (let at = row * width; at < (row + 1) * width; at++) {
      cells.push(Number.isNaN(numbers[at]) ? others[next++] : numbers[at]);
    }
    return cells;
  });
}

/** `stored` rejects if the browser has no room, or forbids it. */
export function seal(rows: readonly Row[]): { ticket: Ticket; stored: Promise<unknown> } {
  const key = randomBytes(32);
  const ticket = {
    id: Date.now() + Math.random(),
    key: bytesToHex(key),
    rows: rows.length,
    width: rows[0].length,
  };
  const bytes = encode(rows, ticket.width);
  chacha20(key, NONCE, bytes, bytes);
  holdInHistory(ticket.id, bytes);
  return { ticket, stored: put(ticket.id, bytes) };
}

export async function unseal(ticket: Ticket): Promise<Row[]> {
  const held: Uint8Array | undefined = history.state?.sealed?.[ticket.id];
  if (held) await put(ticket.id, held).catch(() => {});
  const bytes = held ?? (await get<Uint8Array>(ticket.id, database));
  if (!bytes) throw invalid("The browser has not kept its table. Open the table's file again.");
  return decode(chacha20(hexToBytes(ticket.key), NONCE, bytes), ticket);
}

export const discard = ({ id }: Ticket): Promise<void> => del(id, database);
