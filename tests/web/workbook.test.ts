import { readFileSync } from "node:fs";
import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { faultOf, tableOf } from "../../web/src/features/tables/read.ts";

const WORKBOOK = readFileSync("tests/fixtures/tables/workbook.xlsx");
const LEAVES = "xl/worksheets/sheet2.xml";

/** It rejects for anything but a table or an SvmError. */
const open = (bytes, options = {}) => tableOf({ content: new Blob([bytes]), options }).catch(faultOf);

const withSheet = (rows) =>
  zipSync({
    ...unzipSync(WORKBOOK),
    [LEAVES]: strToU8(`<worksheet><sheetData>${rows}</sheetData></worksheet>`),
  });
const cell = (place, value, type = "n") => `<c r="${place}" t="${type}"><v>${value}</v></c>`;
const row = (number, ...cells) =>
  `<row r="${number}">${cells.map((each, at) => cell("ABC"[at] + number, ...[each].flat())).join("")}</row>`;
const HEADER = row(1, ["x", "str"], ["y", "str"]);

test("the fullest sheet opens, and the others are offered", async () => {
  const { table, reading } = await open(WORKBOOK);
  expect(reading.sheets).toEqual({ names: ["About", "Leaves"], chosen: "Leaves" });
  expect(table).toEqual({
    columns: ["Picked", "Width", "Damage", "Tree"],
    points: [
      ["2024-04-01", 7.3, 0.125, "oak"],
      ["2024-04-02", 6.1, null, "oak"],
      ["2024-04-03", 3.1, 0.5, "elm"],
      ["2024-04-04", 2.2, 0.05, "elm"],
    ],
  });
  expect(await open(WORKBOOK, { sheet: "About" })).toMatchObject({
    kind: "fault",
    sheets: { chosen: "About" },
  });
});

test("a failed formula is missing, with a note", async () => {
  const { table, reading } = await open(withSheet(HEADER + row(2, 1, ["#DIV/0!", "e"]) + row(3, 2, 3)));
  expect(table.points.flat()).toEqual([1, null, 2, 3]);
  expect(reading.notes).toEqual([expect.stringContaining("#DIV/0!")]);
});

test("a decimal comma typed as text never changes a stored number", async () => {
  const bytes = withSheet(HEADER + row(2, 1.234, ["2,5", "str"]) + row(3, 2, ["3,5", "str"]));
  const { choices } = await open(bytes);
  expect((await open(bytes, choices[0].options)).table.points.flat()).toEqual([1.234, 2.5, 2, 3.5]);
});

test("a small file that would unpack or spread to a vast one is refused", async () => {
  const claiming = Buffer.from(
    zipSync({ ...unzipSync(WORKBOOK), "xl/big.xml": new Uint8Array(3e5) }, { level: 0 }),
  );
  // In the archive's directory, the unpacked size stands 22 bytes before the name.
  claiming.writeUInt32LE(2.6e8, claiming.lastIndexOf("xl/big.xml") - 22);
  expect((await open(claiming)).message).toMatch(/unpacks to more than 250 MB/);
  expect((await open(withSheet(`<row r="1000000">${cell("XFD1000000", 1)}</row>`))).message).toMatch(/limit/);
  expect((await open(withSheet(row(4e9, 1)))).message).toMatch(/damaged/);
});

test.each([
  ["word/document.xml", /Word document/],
  ["content.xml", /OpenDocument/],
  ["cats.csv", /zip archive. Unpack/],
])("an archive that holds %s is called what it is", async (name, message) => {
  expect((await open(zipSync({ [name]: strToU8("x") }))).message).toMatch(message);
});

test("damage to the archive or to its XML gives a table or a message", async () => {
  const parts = unzipSync(WORKBOOK);
  const damage = (bytes, hits) => {
    const copy = Uint8Array.from(bytes);
    for (const [place, byte] of hits) copy[4 + (place % (copy.length - 4))] = byte;
    return copy;
  };
  const hits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.integer({ min: 48, max: 90 }))), {
    minLength: 1,
  });
  await fc.assert(
    fc.asyncProperty(hits, fc.uint8Array(), async (changes, noise) => {
      for (const bytes of [
        damage(WORKBOOK, changes),
        zipSync({ ...parts, [LEAVES]: damage(parts[LEAVES], changes) }, { level: 0 }),
        Buffer.concat([WORKBOOK.subarray(0, 4), noise]),
      ]) {
        const { table, message } = await open(bytes);
        expect(table?.points.length ?? message.length).toBeGreaterThan(0);
      }
    }),
    { seed: 12, numRuns: 200 },
  );
});
