import { SvmError } from "../error.ts";
import type { TableChoice } from "./types.ts";

/** A fault at one line of a file. Where options can settle it, `choices` lists them. */
export class TableError extends SvmError {
  readonly line: number;
  readonly choices: readonly TableChoice[];

  constructor(line: number, problem: string, choices: readonly TableChoice[] = []) {
    super("invalid-input", `Line ${line}: ${problem}`);
    this.line = line;
    this.choices = choices;
  }
}

export const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** A piece of the user's file, short enough for a message. */
export const quote = (text: string) => `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;
