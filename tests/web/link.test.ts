import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { DATASET_NAMES } from "../../web/src/scene/datasets.ts";
import { addPoints, movePoint, removePoints, withAxes } from "../../web/src/scene/edits.ts";
import { applyKeys, LINK_KEYS, readLink, writeLink } from "../../web/src/scene/link.ts";
import { MAX_UNPACKED_BYTES, pack } from "../../web/src/scene/pack.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { toJSON, withOptions } from "../../web/src/scene/scene.ts";
import { withType } from "../../web/src/scene/tasks.ts";

const seeded = { seed: 20, numRuns: 80 };
const number = fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value + 0);
const positive = fc.double({ min: 1e-9, max: 1e30, noNaN: true });
const types = ["C-classification", "nu-classification", "one-classification", "eps-regression"];

const edit = fc.oneof(
  fc.tuple(number, number).map((place) => (scene) => addPoints(scene, [place], scene.classes[0] ?? "A")),
  fc.tuple(number, number).map((place) => (scene) => movePoint(scene, 3, place)),
  fc.constant((scene) => removePoints(scene, [0, 5])),
  fc.constantFrom(...types).map((type) => (scene) => withType(scene, type)),
  fc.constant((scene) =>
    scene.options.type.endsWith("regression") ? scene : withAxes(scene, scene.axes.toReversed()),
  ),
  fc
    .record({ gamma: positive, cost: fc.oneof(positive, fc.constant(Infinity)) })
    .map((options) => (scene) => withOptions(scene, options)),
  fc.record({ view: fc.string(), lesson: fc.string() }).map((shown) => (scene) => ({ ...scene, ...shown })),
);
const editedScene = fc
  .tuple(fc.constantFrom(...DATASET_NAMES), fc.array(edit, { maxLength: 5 }))
  .map(([dataset, edits]) => edits.reduce((scene, apply) => apply(scene), parseScene({ dataset })));

describe("a link", () => {
  test("can be typed", async () => {
    const scene = await readLink("#dataset=cats&kernel=polynomial&gamma=.5&cost=1e+3");
    expect(scene.points).toHaveLength(144);
    expect(scene.options).toMatchObject({
      kernel: "polynomial",
      gamma: 0.5,
      cost: 1000,
      coef0: 0,
      scale: true,
    });
  });

  test("holds only what differs from the defaults", async () => {
    const scene = parseScene({ dataset: "cats", options: { gamma: 10, cost: "Infinity" }, view: "dual" });
    expect(await writeLink(scene)).toBe("dataset=cats&gamma=10&cost=Infinity&view=dual");
  });

  test("gives back any edited scene, and so does JSON", async () => {
    await fc.assert(
      fc.asyncProperty(editedScene, async (scene) => {
        expect(await readLink(await writeLink(scene))).toEqual(scene);
        expect(parseScene(JSON.parse(JSON.stringify(toJSON(scene))))).toEqual(scene);
      }),
      seeded,
    );
  });

  test("gives back a table with any names and labels", async () => {
    const text = fc.string({ unit: "grapheme", minLength: 1 });
    const row = fc.tuple(number, fc.option(number), fc.option(text), text);
    const columns = fc.uniqueArray(text, { minLength: 4, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(columns, fc.array(row, { maxLength: 8 }), async (columns, points) => {
        const scene = parseScene({ columns, points });
        expect(await readLink(await writeLink(scene))).toEqual(scene);
      }),
      seeded,
    );
  });

  test.each([
    ["gamma=-1", /gamma/],
    ["gama=1", /gama/],
    ["dataset=dogs", /dogs/],
    ["dataset=constructor", /no data set/],
    ["v=2", /version 1/],
    ["dataset=cats&target=Age", /Age/],
    ["points=abc", /damaged/],
  ])("%s is refused with its cause", async (link, cause) => {
    await expect(readLink(link)).rejects.toThrow(cause);
  });

  test("that was cut short is refused", async () => {
    const link = await writeLink(addPoints(parseScene({}), [[0, 0]], "A"));
    await expect(readLink(link.slice(0, -5))).rejects.toThrow(/damaged/);
  });

  test("that unpacks past the limit is refused", async () => {
    const link = `points=${await pack(" ".repeat(MAX_UNPACKED_BYTES))}`;
    await expect(readLink(link)).rejects.toMatchObject({ code: "too-large" });
  });

  test("that would unpack far past the limit is refused before most of it is inflated", async () => {
    const bytes = Buffer.alloc(MAX_UNPACKED_BYTES / 100);
    let fed = 0;
    const Inflater = DecompressionStream;
    // A stand-in that counts its input, and swells each piece a thousandfold at once, as zlib can.
    vi.stubGlobal(
      "DecompressionStream",
      class extends TransformStream {
        constructor() {
          super({
            transform(piece, output) {
              fed += piece.length;
              output.enqueue(new Uint8Array(1000 * piece.length));
            },
          });
        }
      },
    );
    const refusal = await readLink(`points=${bytes.toString("base64url")}`).catch((error) => error);
    vi.stubGlobal("DecompressionStream", Inflater);
    expect(refusal.code).toBe("too-large");
    expect(fed).toBeLessThan(bytes.length / 5);
  });

  test("to a lesson alone keeps the running scene behind it", async () => {
    const drawn = addPoints(parseScene({ dataset: "xor", lesson: "dual", step: 3 }), [[0, 0]], "A");
    expect(await readLink("#lesson=cats", drawn)).toEqual({ ...drawn, lesson: "cats", step: undefined });
    expect((await readLink("#dataset=iris&lesson=cats", drawn)).points).toHaveLength(150);
  });

  test("of random text or bytes gives a scene or an SvmError", async () => {
    const packed = (bytes) => `points=${Buffer.from(bytes).toString("base64url")}`;
    const link = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.uint8Array().map(packed),
      fc.oneof(fc.uint8Array(), fc.json()).map((content) => packed(deflateSync(content))),
    );
    await fc.assert(
      fc.asyncProperty(link, async (text) => {
        const result = await readLink(text).catch((error) => error);
        expect(result instanceof SvmError || result.version === 1).toBe(true);
      }),
      { ...seeded, numRuns: 400 },
    );
  });

  test("of random keys gives a scene or an SvmError", async () => {
    const pair = fc.tuple(fc.constantFrom(...LINK_KEYS), fc.oneof(fc.string(), fc.json()));
    await fc.assert(
      fc.asyncProperty(fc.array(pair, { maxLength: 3 }), async (pairs) => {
        const result = await readLink(String(new URLSearchParams(pairs))).catch((error) => error);
        expect(result instanceof SvmError || result.version === 1).toBe(true);
      }),
      { ...seeded, numRuns: 400 },
    );
  });
});

test("a changed option attribute keeps the drawing, and a changed data set replaces it", async () => {
  const drawn = addPoints(parseScene({ dataset: "xor" }), [[0, 0]], "A");
  const keys = Object.entries({ dataset: "cats", gamma: "7" });
  expect(await applyKeys(keys, ["gamma"], drawn)).toEqual(withOptions(drawn, { gamma: 7 }));
  expect((await applyKeys(keys, ["dataset"], drawn)).points).toHaveLength(144);
});
