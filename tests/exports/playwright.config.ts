import { defineConfig } from "@playwright/test";
import usual from "../../playwright.config.ts";

// The first run of a test also installs its tools.
export default defineConfig({ ...usual, testDir: ".", testMatch: "*.spec.ts", timeout: 600_000 });
