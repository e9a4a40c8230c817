// Run by `npm run test:godot`, which finds or installs the programs that the settings GODOT3 and GODOT4 name.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { loadTrials, strays, widestGap } from "./trials.mjs";

const ENGINES = {
  godot3: { program: process.env.GODOT3, windowless: "--no-window", rateSetting: "physics_fps" },
  godot4: { program: process.env.GODOT4, windowless: "--headless", rateSetting: "physics_ticks_per_second" },
};

const trials = loadTrials();
const projects = mkdtempSync(join(tmpdir(), "hangtime-godot-"));
after(() => rmSync(projects, { recursive: true }));

/** Plays the trials that have this tick rate. A frame lasts one tick, so input arrives as a player's does. */
function play(engine, rate, chosen) {
  const { program, windowless, rateSetting } = ENGINES[engine];
  const project = mkdtempSync(join(projects, engine));
  const write = (name, text) => writeFileSync(join(project, name), text);
  write("project.godot", `[physics]\ncommon/${rateSetting}=${rate}\n`);
  write("trials.json", JSON.stringify(chosen.map((trial) => ({ ...trial, source: trial[engine] }))));
  copyFileSync(join(import.meta.dirname, "godot", "trials.gd"), join(project, "trials.gd"));
  copyFileSync(join(import.meta.dirname, "godot", `${engine}.gd`), join(project, "engine.gd"));
  // After an error in a script Godot goes on running, so it needs a time limit.
  const { status, stderr } = spawnSync(program, [windowless, "--fixed-fps", rate, "-s", "trials.gd"], {
    cwd: project,
    // Godot 3 reports the locale C as an error.
    env: { ...process.env, XDG_DATA_HOME: project, LANG: "en_US.UTF-8" },
    encoding: "utf8",
    timeout: 60_000 + 1000 * chosen.length,
  });
  assert.doesNotMatch(stderr, /ERROR|WARNING/);
  assert.equal(status, 0, stderr);
  return JSON.parse(readFileSync(join(project, "paths.json"), "utf8"));
}

for (const engine in ENGINES) {
  for (const rate of new Set(trials.map((trial) => trial.tick_rate))) {
    test(`the ${engine} script keeps to the core's path at ${rate} ticks a second`, (context) => {
      const chosen = trials.filter((trial) => trial.tick_rate === rate);
      const paths = play(engine, rate, chosen);
      context.diagnostic(`${chosen.length} trials, within ${widestGap(chosen, paths).toFixed(3)} px`);
      assert.deepEqual(strays(chosen, paths), []);
    });
  }
}
