#!/usr/bin/env node
import * as mark from "./mark.mjs";
import * as serve from "./serve.mjs";

const args = process.argv.slice(2);
const usage = `Usage:\n${serve.usage}\n${mark.usage}`;

try {
  if (args.includes("--help") || args.includes("-h")) console.log(usage);
  else await (args[0] === "mark" ? mark.run(args.slice(1)) : serve.run(args));
} catch (error) {
  console.error(error.name === "SvmError" ? error.message : `${error.message}\n${usage}`);
  process.exitCode = 1;
}
