/**
 * Starts a worker from the text of its one function. From file:// and in a sandboxed frame, only a classic worker
 * from a blob starts. The packed engine goes into the script, since Chromium holds back a new worker's messages
 * for as long as the main thread is busy.
 */
export async function spawn(serve: string, binary?: string): Promise<Worker> {
  const start = binary ? `host.start("${binary}");host.rehearse();` : "";
  const script = `"use strict";const host=(${serve})(self);${start}postMessage("ready")`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    // A policy that forbids workers makes the constructor throw in some browsers, and fires `error` in others.
    const worker = new Worker(url);
    await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    worker.onmessage = worker.onerror = null;
    return worker;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** The script of index.html, which is handed the worker that was started while it was being unpacked. */
export interface PageScript extends HTMLScriptElement {
  worker?: Promise<Worker>;
}
