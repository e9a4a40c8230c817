// Runs the exported scripts in Godot 3 and 4, after installing what is missing. The setting GODOT3 comes before PATH.

import { findOrInstall } from "./browser.mjs";
import { godot4Path } from "./godot4.mjs";
import { run, which } from "./shell.mjs";

const findGodot3 = () => process.env.GODOT3 ?? which("godot3-server", "godot3");
const env = {
  ...process.env,
  GODOT3: findOrInstall(findGodot3, "godot3-server", "Godot 3", "GODOT3"),
  GODOT4: godot4Path(),
};
run("node", ["--test-reporter=spec", "tests/engines/godot.mjs"], { env });
