// The only script of the built page. It unpacks the rest, which scripts/pack-page.mjs wrote, and runs it.
import { unpacking } from "../../../wasm/src/unpack.ts";
import { type PageScript, spawn } from "../engine/spawn.ts";
import { FORBIDDEN, UNSUPPORTED } from "../engine/support.ts";

const [packed, ...plain] = Array.from(document.querySelectorAll("script.code"), (part) => part.textContent);
/** The plain parts are in order of length, and the engine is the longest. */
const [binary] = plain;

const restored = (text: string) => text.replace(/\0(\d)/g, (_, part) => plain[part]);

async function run(): Promise<void> {
  const script: PageScript = document.createElement("script");
  const reader = unpacking(packed).getReader();
  const decoder = new TextDecoder();
  let code = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    code += decoder.decode(read.value, { stream: true });
    // The worker's code comes first, so that the engine can start on another core while the page does on this one.
    const end = script.worker ? -1 : code.indexOf("/* The page */");
    if (end < 0) continue;
    script.worker = spawn(restored(code.slice(code.indexOf("/* The worker */"), end)), binary);
    // The page does without, where a policy forbids workers.
    script.worker.catch(() => {});
  }
  // Chromium starts a worker's thread in a task of the main one, which must come before the page's long script.
  await new Promise((resolve) => setTimeout(resolve));
  script.textContent = restored(code);
  document.body.append(script);
}

function refuse(role: string, textContent: string): void {
  const sentence = Object.assign(document.createElement("p"), { textContent });
  sentence.setAttribute("role", role);
  document.querySelector("main")?.append(sentence);
}

if (UNSUPPORTED) refuse("alert", UNSUPPORTED);
// The decompressor is WebAssembly too.
else run().catch(() => refuse("status", FORBIDDEN));
