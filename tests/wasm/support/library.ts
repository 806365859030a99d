import { expect } from "vitest";
import { load, SvmError } from "../../../wasm/src/index.ts";

export const svm = await load();

/** What `work` returns, or the `SvmError` that it throws. Any other exception fails the test. */
export function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof SvmError) return { error };
    throw error;
  }
}

export function expectError(work, code, ...mentions) {
  const { error } = attempt(work);
  expect(error?.code, error?.message).toBe(code);
  for (const words of mentions) expect(error.message).toMatch(words);
  return error;
}

/** The bound is absolute up to 1, and relative beyond. */
export function expectClose(actual, expected, bound) {
  expect(actual.length).toBe(expected.length);
  const at = expected.findIndex(
    (value, i) => !(Math.abs(actual[i] - value) <= bound * Math.max(1, Math.abs(value))),
  );
  expect(at, `${actual[at]} should be within ${bound} of ${expected[at]}`).toBe(-1);
}
