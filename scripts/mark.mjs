// `svm-playground mark`: marks files of answers against a lesson, and prints the gradebook's CSV.
import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { parseArgs } from "node:util";

export const usage = `svm-playground mark <lesson.json> <answers>... [--marks <marks.json>]
  Prints a CSV with a row for each file of answers. A folder or a zip file stands for the files in it.
  --marks adds the marks that you gave and saved in the class's table.`;

function filesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesAt(join(path, name)));
}

/** The deepest folder that holds them all. Files are named from there, as the page names them. */
function commonFolder(paths) {
  let folder = dirname(paths[0]);
  const holds = (path) => !relative(folder, path).startsWith(`..${sep}`);
  while (!paths.every(holds)) folder = dirname(folder);
  return folder;
}

export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { marks: { type: "string" } },
    allowPositionals: true,
  });
  const [lesson, ...given] = positionals.map((path) => resolve(path));
  const marks = values.marks && resolve(values.marks);
  // `*.json` may take in the lecturer's own files too.
  const paths = [...new Set(given.flatMap(filesAt))].filter((path) => path !== lesson && path !== marks);
  if (!paths.length) throw new Error("Name a lesson, and at least one file of answers.");
  const folder = commonFolder(paths);
  const files = paths.map((path) => ({
    name: relative(folder, path).replaceAll(sep, "/"),
    size: statSync(path).size,
    read: () => readFile(path),
  }));

  const [{ load }, { markFiles }] = await Promise.all([
    import("../dist/lib/index.js"),
    import("../dist/marking.js"),
  ]);
  const texts = await Promise.all([lesson, marks].map((path) => path && readFile(path, "utf8")));
  const { csv, remarks } = await markFiles(await load(), texts[0], files, texts[1]);
  process.stdout.write(csv);
  for (const remark of remarks) console.error(remark);
}
