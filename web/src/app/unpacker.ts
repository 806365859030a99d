// The only script of the built page. It unpacks the rest, which scripts/pack-page.mjs wrote, and runs it.
import { nextTask } from "../../../wasm/src/slices.ts";
import { unpacking } from "../../../wasm/src/unpack.ts";
import { type PageScript, spawn } from "../engine/spawn.ts";
import { FORBIDDEN, UNSUPPORTED } from "../engine/support.ts";

const [packed, ...plain] = Array.from(document.querySelectorAll("script.code"), (part) => part.textContent);
/** The plain parts are in order of length, and the engine is the longest. */
const [binary] = plain;

const restored = (text: string) => text.replace(/\0(\d)/g, (_, part) => plain[part]);

/** The worker's code comes first, so that the engine can start on another core while the page does on this one. */
function workerIn(code: string): Promise<Worker> | undefined {
  const end = code.indexOf("/* The page */");
  if (end < 0) return undefined;
  const worker = spawn(restored(code.slice(code.indexOf("/* The worker */"), end)), binary);
  // The page does without, where a policy forbids workers.
  worker.catch(() => {});
  return worker;
}

async function run(): Promise<void> {
  // A parent may send its first message at the frame's `load` event, which does not wait for the unpacking.
  const early: Event[] = [];
  window.onmessage = (event) => early.push(event);
  const script: PageScript = document.createElement("script");
  const reader = unpacking(packed).getReader();
  const decoder = new TextDecoder();
  let code = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    code += decoder.decode(read.value, { stream: true });
    // Chromium takes several tasks of the main thread to start a worker, and they must come before the page's script.
    if (script.worker) await nextTask();
    else script.worker = workerIn(code);
  }
  script.textContent = restored(code);
  window.onmessage = null;
  document.body.append(script);
  for (const event of early) dispatchEvent(event);
}

function refuse(role: string, textContent: string): void {
  const sentence = Object.assign(document.createElement("p"), { textContent });
  sentence.setAttribute("role", role);
  document.querySelector("main")?.append(sentence);
}

if (UNSUPPORTED) refuse("alert", UNSUPPORTED);
// The decompressor is WebAssembly too.
else run().catch(() => refuse("status", FORBIDDEN));
