import { defineConfig } from "@playwright/test";
import { findProgram } from "./scripts/shell.mjs";

export default defineConfig({
  testDir: "tests/e2e",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 720 },
    // Without a Chromium on the PATH, Playwright uses its own.
    launchOptions: { executablePath: findProgram("chromium") },
  },
});
