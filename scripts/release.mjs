// Writes the files of a release to build/release/, from a built dist/. Given a tag, it checks it against the version.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { root, run, stop } from "./shell.mjs";

const read = (file) => readFileSync(join(root, file));
const { name, version } = JSON.parse(read("package.json"));

const [tag = `v${version}`] = process.argv.slice(2);
if (tag !== `v${version}`) stop(`The tag is ${tag}, but package.json has the version ${version}.`);
const notes = String(read("CHANGELOG.md"))
  .split(/^## /m)
  .find((section) => section.split(/\s/)[0] === version);
if (!notes) stop(`CHANGELOG.md has no section for ${version}.`);

const folder = join(root, "build/release");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
writeFileSync(join(root, "build/release-notes.md"), notes.slice(notes.indexOf("\n")).trimStart());

const site = { "index.html": read("dist/index.html"), "svm-playground.js": read("dist/svm-playground.js") };
for (const [file, bytes] of Object.entries(site)) writeFileSync(join(folder, file), bytes);
const offline = {
  ...site,
  "course.html": read("dist/course.html"),
  LICENSE: read("LICENSE"),
  "data-credits.md": read("data/README.md"),
};
writeFileSync(join(folder, `${name}-${version}.zip`), zipSync({ [name]: offline }, { level: 9 }));
run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder]);
console.error(`The release's files are in ${folder}.`);
