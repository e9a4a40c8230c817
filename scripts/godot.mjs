// Checks the exported Godot scripts, after installing what is missing. The setting GODOT3 comes before PATH.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { findOrInstall } from "./browser.mjs";
import { fail, output, run, which } from "./shell.mjs";
import { cache } from "./toolchain.mjs";

const GDTOOLKIT = "4.5.0";
/** The crate holds what `godot --dump-extension-api` prints, for each release of Godot 4. */
const API_CRATE = "gdextension-api";
const API_VERSION = "0.5.1";

const findGodot3 = () => process.env.GODOT3 ?? which("godot3-server", "godot3");
const env = {
  ...process.env,
  GODOT3: findOrInstall(findGodot3, "godot3-server", "Godot 3", "GODOT3"),
  GDTOOLKIT_PYTHON: pythonWithGdtoolkit(),
  GODOT4_APIS: godot4Apis(),
};
run("node", ["--test-reporter=spec", "tests/engines/godot.mjs"], { env });

function pythonWithGdtoolkit() {
  const venv = join(cache, `gdtoolkit-${GDTOOLKIT}`);
  const python = join(venv, process.platform === "win32" ? "Scripts" : "bin", "python");
  if (output(python, ["-c", "import gdtoolkit"]) === undefined) {
    run(which("python3", "python") ?? fail("This needs Python 3."), ["-m", "venv", venv]);
    run(python, ["-m", "pip", "install", "--quiet", `gdtoolkit==${GDTOOLKIT}`]);
  }
  return python;
}

function godot4Apis() {
  const project = join(cache, `${API_CRATE}-${API_VERSION}`);
  const apis = join(project, "vendor", API_CRATE, "src");
  if (!existsSync(apis)) {
    if (!existsSync(project)) run("cargo", ["new", "--quiet", "--vcs=none", "--name=fetch", project]);
    run("cargo", ["add", "--quiet", `${API_CRATE}@=${API_VERSION}`], { cwd: project });
    run("cargo", ["vendor", "--quiet", "--respect-source-config"], { cwd: project });
  }
  return apis;
}
