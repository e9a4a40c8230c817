// Run by `npm run test:godot`, which finds or installs the programs that these settings name.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { loadTrials, strays } from "./trials.mjs";

const { GODOT3, GDTOOLKIT_PYTHON, GODOT4_APIS } = process.env;
const trials = loadTrials();
const folder = mkdtempSync(join(tmpdir(), "hangtime-godot-"));
after(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function checkGodot4(version, scripts) {
  const api = join(GODOT4_APIS, version, "extension_api.json");
  const paths = [...new Set(scripts)].map((script, index) => write(`${index}.gd`, script));
  const checker = join(import.meta.dirname, "check_godot4.py");
  return spawnSync(GDTOOLKIT_PYTHON, [checker, api, ...paths], { encoding: "utf8" });
}

test("the Godot 3 script keeps to the core's path", () => {
  write("project.godot", "");
  write("trials.json", JSON.stringify(trials));
  copyFileSync(join(import.meta.dirname, "play_trials.gd"), join(folder, "play_trials.gd"));
  // After an error in a script Godot goes on running, so it needs a time limit.
  const { status, stderr } = spawnSync(GODOT3, ["--no-window", "--fixed-fps", "60", "-s", "play_trials.gd"], {
    cwd: folder,
    encoding: "utf8",
    timeout: 60_000 + 500 * trials.length,
  });
  assert.doesNotMatch(stderr, /SCRIPT ERROR/);
  assert.equal(status, 0, stderr);
  assert.deepEqual(strays(trials, JSON.parse(readFileSync(join(folder, "paths.json"), "utf8"))), []);
});

for (const version of ["4.2", "4.7"]) {
  test(`the Godot 4 script parses, and uses only what Godot ${version} has`, () => {
    const scripts = trials.map(({ godot4 }) => godot4);
    const { status, stderr } = checkGodot4(version, scripts);
    assert.equal(status, 0, stderr);
  });
}

test("that check finds what is left over from Godot 3", () => {
  for (const [right, wrong, problem] of [
    ["deg_to_rad", "deg2rad", /has no deg2rad/],
    ["move_and_slide()", "move_and_slide(velocity)", /does not take 1 arguments/],
    ["touch.get_normal()", "touch.normal", /KinematicCollision2D has no normal/],
    ["var snap: float =", "var snap :=", /cannot be inferred/],
    ["var push", "var velocity", /hides a name/],
  ]) {
    assert.match(checkGodot4("4.7", [trials[0].godot4.replace(right, wrong)]).stderr, problem);
  }
});
