import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { root } from "../../scripts/shell.mjs";

/** A folder outside the project, so that nothing resolves to the project's own files. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "svm-consumer-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The code blocks of one language in a Markdown file. */
export function examples(file, language) {
  const blocks = readFileSync(join(root, file), "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].filter(([, name]) => name === language).map(([, , code]) => code);
}
