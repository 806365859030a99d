// Packs the script of dist/index.html with Zstandard, which makes the download a tenth smaller than gzip alone does.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compress, init } from "@bokuweb/zstd-wasm";
import { build } from "vite";
import { packageNotices } from "./licences.mjs";
import { root } from "./shell.mjs";

/** The licences stay readable, and the engine and the font are packed already. */
const LEFT_PLAIN = /\/\*! Licences.*?\*\/|[A-Za-z0-9+/=]{20000,}/gs;

async function unpacker() {
  const lib = { entry: join(root, "web/src/app/unpacker.ts"), formats: ["iife"], name: "unpack" };
  const [{ output }] = await build({ configFile: false, logLevel: "warn", build: { write: false, lib } });
  return `/*!\n${packageNotices(output[0].moduleIds)}\n*/${output[0].code}`;
}

export async function packPage() {
  const file = join(root, "dist/index.html");
  const page = readFileSync(file, "utf8");
  const [script, code] = page.match(/<script type="module"[^>]*>(.*?)<\/script>/s);
  if (code.includes("\0"))
    throw new Error("The page's script holds a NUL, which marks the places of its plain parts.");
  await init();
  const packed = Buffer.from(compress(Buffer.from(code.replace(LEFT_PLAIN, "\0")), 19)).toString("base64");
  const parts = [packed, ...code.match(LEFT_PLAIN)].map(
    (part) => `<script type="text/plain" class="code">${part}</script>`,
  );
  const scripts = `${parts.join("\n")}\n<script type="module" id="svmPlaygroundCode">${await unpacker()}</script>`;
  writeFileSync(
    file,
    page.replace(script, () => scripts),
  );
}
