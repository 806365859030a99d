import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/{wasm,web,package}/**/*.test.{ts,js}"],
    // Only a guard against a hang: speed is the benchmark's business.
    testTimeout: 120_000,
  },
});
