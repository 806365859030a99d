// Packs the script of dist/index.html with xz.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root } from "./shell.mjs";
import { packed } from "./xz.mjs";

/** The licences stay readable. The engine and the font are packed already, and the unpacker holds the decompressor. */
const LEFT_PLAIN = /\/\*! Licences.*?\*\/|[A-Za-z0-9+/=]{10000,}/gs;

async function unpacker() {
  const lib = { entry: join(root, "web/src/app/unpacker.ts"), formats: ["iife"], name: "unpack" };
  const [{ output }] = await build({ configFile: false, logLevel: "warn", build: { write: false, lib } });
  return output[0].code;
}

export async function packPage() {
  const file = join(root, "dist/index.html");
  const page = readFileSync(file, "utf8");
  const [script, code] = page.match(/<script type="module"[^>]*>(.*?)<\/script>/s);
  if (code.includes("\0"))
    throw new Error("The page's script holds a NUL, which marks the places of its plain parts.");
  // The decompressor comes last, so near to the unpacker's own copy of it that gzip stores only one.
  const plain = code.match(LEFT_PLAIN).sort((a, b) => b.length - a.length);
  const rest = code.replace(LEFT_PLAIN, (part) => `\0${plain.indexOf(part)}`);
  const parts = [packed("page.js", rest), ...plain].map(
    (part) => `<script type="text/plain" class="code">${part}</script>`,
  );
  const scripts = `${parts.join("\n")}\n<script type="module" id="svmPlaygroundCode">${await unpacker()}</script>`;
  writeFileSync(
    file,
    page.replace(script, () => scripts),
  );
}
