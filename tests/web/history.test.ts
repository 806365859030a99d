import fc from "fast-check";
import { expect, test } from "vitest";
import { FREE } from "../../web/src/scene/marks.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { History } from "../../web/src/state/history.ts";
import { flagged } from "../../web/src/state/plotted.ts";

const start = parseScene({ seed: 0 });
const bump = (history) => history.commit({ ...history.scene.value, seed: history.scene.value.seed + 1 });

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
        const seen = [history.scene.value.seed];
        while (possible.value) {
          step();
          seen.push(history.scene.value.seed);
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
  expect([history.scene.value, history.canUndo.value, history.canRedo.value]).toEqual([start, false, false]);
});

test("undo leaves the open view open", () => {
  const history = new History(start);
  bump(history);
  history.amend({ ...history.scene.value, view: "dual" });
  history.undo();
  expect(history.scene.value).toMatchObject({ seed: 0, view: "dual" });
});

test("coming back from a branch restores the scene and its undo steps", () => {
  const history = new History(start);
  bump(history);
  history.branch(parseScene({ dataset: "cats" }));
  history.branch(parseScene({ dataset: "iris", lesson: "dual", step: 2, view: "dual" }));
  expect(history.canUndo.value).toBe(false);
  expect(history.own.value).toEqual({ ...start, seed: 1, lesson: "dual", step: 2 });
  history.rejoin();
  expect([history.scene.value.seed, history.canUndo.value]).toEqual([1, true]);
});

test("an earlier model's rings stay with their points when a row is erased", () => {
  const [a, b, c] = start.points;
  const marks = flagged({ flags: new Uint8Array(2) }, Uint8Array.of(0, 0, FREE), [a, c], [a, b, c]);
  expect([...marks.flags]).toEqual([0, FREE]);
});
