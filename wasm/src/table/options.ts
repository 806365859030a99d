import { SvmError } from "../error.ts";
import { DELIMITERS } from "./delimiter.ts";
import type { TableOptions } from "./types.ts";

const oneOf = (values: readonly unknown[]) => ({
  accepts: (value: unknown) => values.includes(value),
  rule: `one of ${values.map((value) => JSON.stringify(value)).join(", ")}`,
});

const NAMES = { accepts: (value: unknown) => Array.isArray(value), rule: "an array of column names" };

function isEncoding(value: unknown): boolean {
  try {
    return typeof value === "string" && Boolean(new TextDecoder(value));
  } catch {
    return false;
  }
}

const RULES = new Map([
  ["delimiter", oneOf(DELIMITERS)],
  ["decimal", oneOf([".", ","])],
  ["header", oneOf([true, false])],
  ["text", NAMES],
  ["literal", NAMES],
  ["encoding", { accepts: isEncoding, rule: 'a label that TextDecoder knows, such as "windows-1252"' }],
]);

export function checkOptions(options: TableOptions): void {
  if (typeof options !== "object" || options === null) {
    throw new SvmError("invalid-input", "The options of readTable must be an object.");
  }
  for (const [name, value] of Object.entries(options)) {
    const option = RULES.get(name);
    if (!option) {
      throw new SvmError(
        "invalid-input",
        `readTable has no option "${name}", only ${[...RULES.keys()].join(", ")}.`,
      );
    }
    if (value !== undefined && !option.accepts(value)) {
      throw new SvmError("invalid-input", `${name} is "${String(value)}", but must be ${option.rule}.`);
    }
  }
}
