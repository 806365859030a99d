import { resolve } from "node:path";
import { root, run } from "./shell.mjs";

// npm runs this to pack the project and to install it from git, which both need dist/. It also runs it
// after installing the project's own dependencies, which should not compile anything.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
const ownDependencies = ["ci", "install"].includes(command) && resolve(project) === resolve(root);
if (!ownDependencies) run("npm", ["run", "build"], { stdio: ["ignore", process.stderr, "inherit"] });
