import { output } from "../../scripts/shell.mjs";
import { policy } from "./timing.mjs";

/** The training time in ms of the native build, through the text format that native.cpp reads. */
export function timeNative(program, { x, y, options }) {
  const { type, kernel, gamma = 1, degree = 3, coef0 = 0, cost = 1, nu = 0.5, probability = false } = options;
  const lines = [
    [policy.least, policy.runs, policy.most],
    [type, kernel, gamma, degree, coef0, cost, nu, Number(probability)],
    [x.length, x[0].length],
    ...x,
    [y?.length ?? 0, 1],
    y ?? [],
  ];
  const input = lines.map((line) => line.join(" ")).join("\n");
  return Number(output(program, [], { input, stdio: ["pipe", "pipe", "inherit"] }));
}
