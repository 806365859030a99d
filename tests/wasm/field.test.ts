import { cross, min, range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { attempt, expectClose, expectError, svm } from "./support/library.ts";
import { classPairs } from "./support/oracle.ts";
import { clouds, forAll, kernels, problems, trainFeasible, types } from "./support/problems.ts";
import { cats, iris, mcycle } from "./support/tables.ts";

function pixelCentres({ x, y = [0, 1], width, height, axes = [0, 1], at = [0, 0] }) {
  return cross(range(height), range(width), (row, column) => {
    const point = [...at];
    point[axes[0]] = x[0] + ((x[1] - x[0]) * (column + 0.5)) / width;
    point[axes[1]] = y[1] - ((y[1] - y[0]) * (row + 0.5)) / height;
    return point;
  });
}

/** From one row of values a point to one plane a value. */
function planes(values, points) {
  const count = values.length / points.length;
  return cross(range(count), range(points.length), (plane, pixel) => values[pixel * count + plane]);
}

function expectExactField(model, request, points = pixelCentres(request)) {
  expectClose(model.field(request), planes(model.decisionValues(points), points), 0.001);
}

const views = fc
  .record({
    centre: fc.constantFrom([0, 0], [1, -0.3], [-6, 4]),
    reach: fc.constantFrom(2, 1e-4, 0.1, 10, 300),
    width: fc.constantFrom(37, 1, 2, 160),
    height: fc.constantFrom(23, 1, 90),
  })
  .map(({ centre: [u, v], reach, width, height }) => ({
    x: [u - reach, u + reach],
    y: [v - reach / 2, v + reach],
    width,
    height,
  }));

test.for(cross(kernels, types))("the field is within 0.001 of f at any zoom: %s, %s", ([kernel, type]) => {
  const narrow =
    kernel === "radial" || kernel === "sigmoid" ? { gamma: fc.constantFrom(1, 0.01, 30, 1000) } : {};
  const check = ([{ data, options }, view]) => {
    const { x, y } = clouds({ ...data, columns: 2 });
    expectExactField(trainFeasible(x, y, options), view);
  };
  forAll(fc.tuple(problems(type, [kernel], narrow), views), check, 20);
});

test.for([
  { gamma: 1, cost: 1e6 },
  { gamma: 0.01, cost: 1e6 },
  { gamma: 30, cost: Infinity },
  { gamma: 1000 },
  { kernel: "polynomial", degree: 8, gamma: 1, coef0: 1 },
  { kernel: "sigmoid", gamma: 5, cost: 100 },
])("a full-size field is exact at every pixel for %o", (options) => {
  const { x, y } = generate("noisy moons", 150, 4);
  expectExactField(svm.train(x, y, options), { x: [-2, 3], y: [-1.5, 2], width: 640, height: 400 });
});

test.for(["radial", "linear"])("the %s field is exact far from the origin", (kernel) => {
  const x = cats.x.map(([body, heart]) => [body + 1.7e9, heart]);
  const model = svm.train(x, cats.y, { kernel, scale: false });
  expectExactField(model, { x: [1.7e9 + 1, 1.7e9 + 5], y: [5, 20], width: 64, height: 48 });
});

test.for(kernels)("a slice of a wider %s model holds the other columns still", (kernel) => {
  const model = svm.train(iris.x, iris.y, { kernel, coef0: 1 });
  const request = { x: [0, 3], y: [4, 8], width: 60, height: 40, axes: [3, 0] };
  expectExactField(model, { ...request, at: [0, 2.5, 5, 0] });
  expectExactField(model, request, pixelCentres({ ...request, at: model.scaling.center }));
});

test("a slice of an unscaled model is at the training mean too", () => {
  const model = svm.train(iris.x, iris.y, { scale: false });
  const request = { x: [4, 8], y: [2, 5], width: 20, height: 10 };
  expectExactField(model, request, pixelCentres({ ...request, at: [0, 0, 3.758, 1.199333333] }));
});

test("a curve of one column is in the target's units", () => {
  const model = svm.train(mcycle.x, mcycle.y, { type: "eps-regression", gamma: 5, cost: 10 });
  const request = { x: [0, 60], width: 500, height: 1 };
  expectExactField(
    model,
    request,
    pixelCentres(request).map(([time]) => [time]),
  );
});

test.for([2, 3, 8])("the vote among %d classes gives the prediction and its lead", (classes) => {
  const { x, y } = clouds({ rows: 96, classes, spread: 0.3 });
  const model = svm.train(x, y);
  const request = { x: [-2, 2], y: [-2, 2], width: 70, height: 50, output: "vote" };
  const field = model.field(request);
  const points = pixelCentres(request);
  expect(field.length).toBe(2 * points.length);
  const clear = points
    .map((point, pixel) => ({ point, pixel, sizes: model.decisionValues([point]).map(Math.abs) }))
    .filter(({ sizes }) => min(sizes) > 0.002);
  expect(clear.length).toBeGreaterThan(points.length / 2);
  expect(clear.map(({ pixel }) => model.classes[field[pixel]])).toEqual(
    model.predict(clear.map(({ point }) => point)),
  );
  const pairs = classPairs(classes);
  const leads = clear.map(({ pixel, sizes }) =>
    min(sizes.filter((_, machine) => pairs[machine].includes(field[pixel]))),
  );
  expectClose(
    clear.map(({ pixel }) => field[points.length + pixel]),
    leads,
    0.001,
  );
});

test.for([2, 4])("the field of probabilities has a plane for each of %d classes", (classes) => {
  const { x, y } = clouds({ rows: 96, classes });
  const model = svm.train(x, y, { probability: true });
  const request = { x: [-2, 2], y: [-2, 2], width: 70, height: 50, output: "probabilities" };
  const points = pixelCentres(request);
  expectClose(model.field(request), planes(model.probabilities(points), points), 0.002);
});

test.for([
  { width: 0 },
  { width: 2.5 },
  { height: NaN },
  { x: [0, NaN] },
  { y: [0, Infinity] },
  { y: undefined },
  { axes: [0, 2] },
  { axes: [1, 1] },
  { at: [1] },
  { output: "colour" },
  { output: "probabilities" },
])("a field with %o is refused", (change) => {
  const model = svm.train(cats.x, cats.y);
  expectError(() => model.field({ x: [2, 4], y: [6, 20], width: 8, height: 8, ...change }), "invalid-input");
});

test("a field of ten billion pixels is too large, and the model still works", () => {
  const model = svm.train(cats.x, cats.y);
  const request = { x: [2, 4], y: [6, 20], width: 8, height: 8 };
  expect(attempt(() => model.field({ ...request, width: 1e5, height: 1e5 })).error?.code).toBe("too-large");
  expectExactField(model, request);
});
