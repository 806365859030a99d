import fc from "fast-check";
import { expect, test } from "vitest";
import { FREE } from "../../web/src/scene/marks.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { History } from "../../web/src/state/history.ts";
import { flagged } from "../../web/src/state/plotted.ts";

const start = parseScene({ seed: 0 });
const bump = (history) => history.commit({ ...start, seed: history.desk.value.work.seed + 1 });

test("undo and redo step over whole gestures", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(4), { maxLength: 12 }), (gestures) => {
      const history = new History(start);
      const stops = [0];
      for (const edits of gestures) {
        history.begin();
        for (let edit = 0; edit < edits; edit++) bump(history);
        history.end();
        if (edits) stops.push(stops.at(-1) + edits);
      }
      const walk = (possible, step) => {
        const seen = [history.desk.value.work.seed];
        while (possible.value) {
          step();
          seen.push(history.desk.value.work.seed);
        }
        return seen;
      };
      expect(walk(history.canUndo, () => history.undo())).toEqual(stops.toReversed());
      expect(walk(history.canRedo, () => history.redo())).toEqual(stops);
    }),
    { seed: 5 },
  );
});

test("an abandoned gesture leaves no trace", () => {
  const history = new History(start);
  history.begin();
  bump(history);
  history.abandon();
  expect([history.desk.value.work.seed, history.canUndo.value, history.canRedo.value]).toEqual([
    0,
    false,
    false,
  ]);
});

test("an earlier model's rings stay with their points when a row is erased", () => {
  const [a, b, c] = start.points;
  const marks = flagged({ flags: new Uint8Array(2) }, Uint8Array.of(0, 0, FREE), [a, c], [a, b, c]);
  expect([...marks.flags]).toEqual([0, FREE]);
});
