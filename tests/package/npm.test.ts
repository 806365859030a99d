import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findProgram, output, root, run } from "../../scripts/shell.mjs";
import { examples, scratchFolder } from "./consumer.ts";

const cwd = scratchFolder();

beforeAll(() => {
  const archive = output("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", cwd]);
  cpSync(join(root, "tests/package/app"), cwd, { recursive: true });
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--silent", "--prefer-offline", "--no-audit", `./${archive}`], { cwd });
}, 300_000);

test.for(["docs/library.md", "tests/fixtures/examples-of-0.1.0.md"])(
  "the examples of %s run in Node, and give the values that they show",
  (manual) => {
    const code = examples(manual, "js").join("\n");
    const shown = [...code.matchAll(/^\s*(.+); \/\/ → (.+)$/gm)];
    const printing = shown.reduce(
      (text, [line, value]) => text.replace(line, () => `\nprint(${value});`),
      code,
    );
    // The reference shows numbers to two decimals, and typed arrays as plain ones.
    const print = `const print = (value) => console.log(JSON.stringify(value, (_, part) =>
    ArrayBuffer.isView(part) ? [...part] : typeof part === "number" ? Number(part.toFixed(2)) : part));`;
    writeFileSync(join(cwd, "examples.js"), `${print}\n${printing}`);

    const printed = output(process.execPath, ["examples.js"], { cwd }).split("\n");
    expect(shown.length).toBeGreaterThan(10);
    expect(printed.map((line) => JSON.parse(line))).toEqual(shown.map(([, , value]) => JSON.parse(value)));
  },
);

test.for([
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
])("the types resolve for module %s and resolution %s", ([module, resolution]) => {
  const flags = [
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    "--module",
    module,
    "--moduleResolution",
    resolution,
  ];
  expect(() => run(join(root, "node_modules/.bin/tsc"), [...flags, "main.ts"], { cwd })).not.toThrow();
});

test("a Vite app trains through the library and through the element", async () => {
  const config = { root: cwd, configFile: false, logLevel: "error" };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: findProgram("chromium") });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  expect(await page.textContent("body > #library:not(:empty)")).toBe('[["b"],"invalid-input"]');
  expect(await page.textContent("body > #element:not(:empty)")).toBe("[[33,8],[14,89]]");
});

test("the svm-playground command serves the page on the loopback address, and nothing outside dist/", async () => {
  const server = spawn(join(cwd, "node_modules/.bin/svm-playground"), ["--port", "0"], { cwd });
  onTestFinished(() => void server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);

  const response = await fetch(`${address}?from=a-link`);
  expect(response.headers.get("content-type")).toMatch("text/html");
  expect((await response.text()) === readFileSync(join(root, "dist/index.html"), "utf8")).toBe(true);
  for (const path of ["missing.html", "..%2Fpackage.json"])
    expect((await fetch(address + path)).status).toBe(404);
});

test("the svm-playground command marks answers of version 1", () => {
  const lesson = join(root, "tests/fixtures/lesson.json");
  const answers = [{ step: 1, scene: { dataset: "outlier", options: { kernel: "linear", cost: 100 } } }];
  const sheet = { version: 1, lesson: JSON.parse(readFileSync(lesson, "utf8")).title, answers };
  writeFileSync(join(cwd, "ann.json"), JSON.stringify(sheet));
  const csv = output(join(cwd, "node_modules/.bin/svm-playground"), ["mark", lesson, "ann.json"], { cwd });
  expect(csv).toContain('"file","student","total","1. Insist","2. Relent"\r\n"ann.json","",1,1,0');
});
