import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { chromium, expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findProgram } from "../../../scripts/shell.mjs";

/** The little that the main job needs of a browser. Clicks and keys are real input, not dispatched events. */
export interface Driver {
  goto(address: string): Promise<unknown>;
  evaluate<Result>(script: () => Result): Promise<Result>;
  click(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  close(): Promise<unknown>;
}

const viewport = { width: 1280, height: 720 };

/** Playwright's pages and Puppeteer's agree on these calls. */
async function driverOf(browser): Promise<Driver> {
  const page = await browser.newPage();
  page.on("dialog", (dialog) => dialog.accept());
  return {
    goto: (address) => page.goto(address),
    evaluate: (script) => page.evaluate(script),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK speaks plain WebDriver (https://www.w3.org/TR/webdriver2/), and needs a display. */
async function webkit(): Promise<Driver> {
  const port = await freePort();
  const server = spawn(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  const stop = () => process.kill(-server.pid);
  const send = async (method, path, body?) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}. ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("GET", "/status")).toPass({ timeout: 30_000 });
    const { sessionId } = await send("POST", "/session", { capabilities: {} });
    const command = (path, body) => send("POST", `/session/${sessionId}/${path}`, body);
    const act = (type, actions) => command("actions", { actions: [{ type, id: type, actions }] });
    return {
      goto: (url) => command("url", { url }),
      evaluate: (script) => command("execute/sync", { script: `return (${script})()`, args: [] }),
      click: (x, y) =>
        act("pointer", [
          { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
      type: (text) =>
        act(
          "key",
          [...text].flatMap((value) => [
            { type: "keyDown", value },
            { type: "keyUp", value },
          ]),
        ),
      close: () => send("DELETE", `/session/${sessionId}`).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

const firefox = findProgram("firefox-esr", "firefox");

/** How to start each browser, where it is installed. */
export const BROWSERS: Record<string, (() => Promise<Driver>) | undefined> = {
  Chromium: async () => driverOf(await chromium.launch({ executablePath: findProgram("chromium") })),
  Firefox:
    firefox &&
    (async () =>
      driverOf(
        await puppeteer.launch({ browser: "firefox", executablePath: firefox, defaultViewport: viewport }),
      )),
  WebKit: findProgram("WebKitWebDriver") && webkit,
};
