import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** What Chrome 111, Firefox 115 or Safari 16.4 lacks, by MDN's compatibility tables, and a programmer might reach for. */
const TOO_NEW = [
  /:has\(/,
  /light-dark\(/,
  /@scope|@starting-style/,
  /\bsubgrid\b/,
  /^\s*&.*{$/m,
  /\b(Object|Map)\.groupBy\(/,
  /Promise\.(withResolvers|try)\(/,
  /AbortSignal\.any\(/,
  /Array\.fromAsync\(/,
  /URL\.(canParse|parse)\(/,
  /\.(isSubsetOf|isSupersetOf|isDisjointFrom|symmetricDifference)\(/,
  /\.(keys|values|entries)\(\)\.(map|filter|some|every|find|reduce|toArray|flatMap|forEach)\(/,
  /\.(showPopover|checkVisibility|toBase64|fromBase64|isWellFormed|toWellFormed)\(/,
];

const withoutComments = (text: string) => text.replace(/\/\*[\s\S]*?\*\//g, "");

test("the source uses nothing that the oldest supported browsers lack", () => {
  const files = ["web/src", "wasm/src"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.(ts|css)$/.test(name))
      .map((name) => `${folder}/${name}`),
  );
  expect(files.length).toBeGreaterThan(100);
  const uses = files.flatMap((file) => {
    const source = withoutComments(readFileSync(file, "utf8"));
    return TOO_NEW.flatMap((pattern) => source.match(pattern)?.map((found) => `${file}: ${found}`)[0] ?? []);
  });
  expect(uses).toEqual([]);
});
