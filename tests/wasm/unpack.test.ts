import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import binary from "../../wasm/generated/binary.js";
import { unpack } from "../../wasm/src/unpack.ts";

test("the embedded engine unpacks to the very bytes that were linked", async () => {
  const linked = readFileSync(new URL("../../wasm/generated/engine.wasm", import.meta.url));
  expect(linked.equals(await unpack(binary))).toBe(true);
});
