import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { DIST } from "../support.ts";
import { BROWSERS } from "./drivers.ts";

const HOST = `<!doctype html>
<script>addEventListener("message", ({ data }) => data.type === "svm-trained" && (document.title = data.detail.points))</script>
<iframe width="900" height="500" src="${new URL("index.html#dataset=cats", DIST)}"
  onload="contentWindow.postMessage({ type: 'svm-listen' }, '*')"></iframe>`;

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`in ${name}, a frame hears a message that is sent at its load event`, async () => {
    test.skip(!start && !process.env.CI, `${name} is not installed.`);
    test.setTimeout(120_000);
    const host = test.info().outputPath("host.html");
    writeFileSync(host, HOST);
    const browser = await start();
    try {
      await browser.goto(pathToFileURL(host).href);
      await expect.poll(() => browser.evaluate(() => document.title), { timeout: 30_000 }).toBe("144");
    } finally {
      await browser.close();
    }
  });
}
