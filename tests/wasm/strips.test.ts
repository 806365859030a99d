// Fields that are tall enough for most of their rows to be interpolated from the others.
import { max, min, range } from "d3-array";
import { expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { svm } from "./support/library.ts";
import { classPairs } from "./support/oracle.ts";

const view = { x: [-2, 2.5], y: [-1, 1.5], width: 53, height: 411 };
const along = ([from, to], index, count) => from + ((to - from) * (index + 0.5)) / count;
const points = range(view.width * view.height).map((pixel) => [
  along(view.x, pixel % view.width, view.width),
  along(view.y.toReversed(), Math.floor(pixel / view.width), view.height),
]);
const relative = (value, exact) => Math.abs(value - exact) / Math.max(1, Math.abs(exact));

const settings = [
  { gamma: 1 },
  { gamma: 4, cost: 100 },
  { gamma: 1, cost: 1e5 },
  { kernel: "linear", cost: 100 },
  { kernel: "polynomial", degree: 6, gamma: 1, coef0: 1 },
  { kernel: "sigmoid", gamma: 0.5 },
];

test.for(settings)("f is within 0.001 between the painted rows for %o", (options) => {
  const { x, y } = generate("noisy moons", 120, 2);
  const model = svm.train(x, y, { ...options, scale: false });
  const exact = model.decisionValues(points);
  expect(max(model.field(view), (value, pixel) => relative(value, exact[pixel]))).toBeLessThan(0.001);
});

test.for(settings)("votes and their leads agree with the decision values for %o", (options) => {
  const { x, y } = generate("eight blobs", 160, 2);
  const model = svm.train(x, y, { ...options, scale: false });
  const pairs = classPairs(8);
  const [f, labels] = [model.decisionValues(points), model.predict(points)];
  const field = model.field({ ...view, output: "vote" });
  const errors = points.map((_, pixel) => {
    const sizes = Array.from(f.subarray(pixel * pairs.length, (pixel + 1) * pairs.length), Math.abs);
    const lead = min(sizes.filter((_, machine) => pairs[machine].includes(field[pixel])));
    const wrong = model.classes[field[pixel]] !== labels[pixel] && min(sizes) > 0.001;
    return { wrong, lead: relative(field[points.length + pixel], lead) };
  });
  // A tie goes by sums of decision values, which a field's errors can tip at a few pixels.
  expect(errors.filter(({ wrong }) => wrong).length).toBeLessThan(3);
  expect(max(errors, ({ lead }) => lead)).toBeLessThan(0.001);
});
