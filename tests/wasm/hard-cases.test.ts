import { pairs } from "d3-array";
import { expect, test } from "vitest";
import { attempt, expectError, svm } from "./support/library.ts";
import { fixture } from "./support/tables.ts";

const near = (values) =>
  values.map((value) => expect.toSatisfy((actual) => Math.abs(actual - value) <= 0.01, `${value}`));

test.for(fixture("hard-cases").map((entry) => [entry.kind, entry]))(
  "%s",
  ([, { x, y, options, expect: wanted }]) => {
    const train = () => svm.train(x, y, options);
    if (wanted.error) {
      expectError(train, wanted.error, wanted.mentions ?? /\w/);
      return;
    }
    const { value: model, error } = attempt(train);
    if (error) {
      expect(error.code, error.message).toBe(wanted.orError);
      return;
    }

    expect(model.status).toBe("optimal");
    if (wanted.f) expect([...model.decisionValues(wanted.at)]).toEqual(near(wanted.f));
    if (wanted.predict) {
      expect(model.predict(wanted.at)).toEqual(
        typeof wanted.predict[0] === "number" ? near(wanted.predict) : wanted.predict,
      );
    }
    if (wanted.coefficients) {
      const [{ support, coefficients, bias }] = model.machines;
      const ofEveryRow = x.map((_, row) => coefficients[support.indexOf(row)] ?? 0);
      expect([...ofEveryRow, bias]).toEqual(near([...wanted.coefficients, wanted.bias]));
    }
    if (wanted.rising) {
      const later = model.probabilities(wanted.at).filter((_, index) => index % 2 === 1);
      for (const [before, after] of pairs(later)) expect(after).toBeGreaterThanOrEqual(before);
    }
  },
);
