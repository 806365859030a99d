import type { View } from "../generated/engine.js";
import type { Engine } from "./engine.ts";
import { checkKeys, choice, invalid, number, numbers } from "./invalid.ts";
import type { FieldRequest } from "./types.ts";

function whole(name: string, value: unknown): number {
  if (!Number.isInteger(number(name, value))) throw invalid(name, value, "a whole number");
  // The core's integers have 32 bits, and it refuses sizes far below this.
  return Math.max(-1e9, Math.min(1e9, value as number));
}

function pair(name: string, value: unknown): [number, number] {
  const values = numbers(name, value);
  if (values.length !== 2) throw invalid(`The length of ${name}`, values.length, "2");
  return [values[0], values[1]];
}

function readDirections(directions: FieldRequest["directions"], columns: number): View["directions"] {
  if (directions === undefined) return { values: new Float64Array(), columns };
  if (directions?.length !== 2) throw invalid("directions", directions, "two arrays of numbers");
  const [u, v] = [numbers("directions[0]", directions[0]), numbers("directions[1]", directions[1])];
  const odd = [u, v].find(({ length }) => length !== columns);
  if (odd) throw invalid("The length of a direction", odd.length, "the number of columns");
  return { values: Float64Array.from([...u, ...v]), columns };
}

export function readView({ outputs }: Engine, request: FieldRequest, columns: number): View {
  checkKeys("the field's request", request, [
    "x",
    "y",
    "width",
    "height",
    "axes",
    "at",
    "directions",
    "output",
  ]);
  const [across, up] = pair("axes", request.axes ?? [0, 1]);
  return {
    x: pair("x", request.x),
    y: pair("y", request.y ?? (columns === 1 ? [0, 1] : undefined)),
    width: whole("width", request.width),
    height: whole("height", request.height),
    axes: [whole("axes[0]", across), whole("axes[1]", up)],
    at: numbers("at", request.at ?? []),
    directions: readDirections(request.directions, columns),
    output: choice("output", request.output ?? "decision", outputs),
  };
}
