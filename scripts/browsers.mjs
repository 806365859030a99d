import { findProgram, run } from "./shell.mjs";

/** The Debian package of each program that the browser tests start. */
const packages = {
  chromium: "chromium",
  "firefox-esr": "firefox-esr",
  WebKitWebDriver: "webkit2gtk-driver",
  "xvfb-run": "xvfb",
  xauth: "xauth",
};

function apt(...args) {
  const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
  if (process.getuid() === 0) run(command[0], command.slice(1));
  else run("sudo", command);
}

/** Takes the system's browsers where apt has them, and Playwright's own Chromium elsewhere. */
export function installBrowsers() {
  const missing = Object.keys(packages).filter((program) => !findProgram(program));
  if (missing.length > 0 && findProgram("apt-get")) {
    const names = missing.map((program) => packages[program]);
    console.error(`Installing ${names.join(", ")} for the browser tests.`);
    try {
      apt("update");
      apt("install", "-y", "--no-install-recommends", ...names);
    } catch (error) {
      console.error(error.message);
    }
  }
  if (!findProgram("chromium")) run("npx", ["playwright", "install", "chromium"]);
}
