import { describe, expect, test } from "vitest";
import { expectClose, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { cats, fixture, table } from "./support/tables.ts";

test.for([
  [{ kernel: "linear" }, [33, 14, 14, 83]],
  [{ kernel: "polynomial", degree: 3, gamma: 1 }, [19, 8, 28, 89]],
  [{ kernel: "polynomial", degree: 5, gamma: 1 }, [15, 7, 32, 90]],
  [{ gamma: 1 }, [32, 14, 15, 83]],
  [{ gamma: 10 }, [33, 8, 14, 89]],
  [{ gamma: 100 }, [39, 2, 8, 95]],
  [{ gamma: 1, cost: 1000 }, [35, 13, 12, 84]],
  [{ gamma: 100, cost: 1000 }, [45, 2, 2, 95]],
])("the cats give the lecture's table for %j", ([options, cells]) => {
  const model = svm.train(cats.x, cats.y, options);
  expect(model.classes).toEqual(["F", "M"]);
  expect(model.confusion.flat()).toEqual(cells);
  expect(model.fitted).toEqual(model.predict(cats.x));
  expectOptimal(model, cats.x, cats.y);
});

test("the defaults are e1071's", () => {
  expect(svm.train(cats.x, cats.y).parameters).toEqual({
    type: "C-classification",
    kernel: "radial",
    gamma: 0.5,
    degree: 3,
    coef0: 0,
    cost: 1,
    nu: 0.5,
    epsilon: 0.1,
    tolerance: 0.001,
  });
});

describe("a model agrees with R's", () => {
  test.for(fixture("e1071"))("$name", ({ data, features, target, options, ...inR }) => {
    const { x, y } = table(data, features, target);
    const model = svm.train(x, y, { ...options, tolerance: 1e-8 });
    const predictions = model.predict(x);
    expect(Math.abs(model.support.length - inR.supportVectors)).toBeLessThanOrEqual(4);
    if (!inR.decisionValues) {
      // R solves for y in standard deviations, so its 0.001 is in those too.
      const standard = (values) => values.map((value) => value / model.scaling.target.scale);
      expectClose(standard(predictions), standard(inR.predictions), 0.001);
      return;
    }
    expectClose(model.decisionValues(x), inR.decisionValues, 0.001);
    const clear = (_, row) => y !== null || Math.abs(inR.decisionValues[row]) > 0.001;
    expect(predictions.filter(clear)).toEqual(inR.predictions.filter(clear));
    expect(model.confusion).toEqual(inR.confusion);
  });
});
