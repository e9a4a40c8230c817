// Exports, inputs and the core's paths, from crates/formats/examples/engine_trials.rs.
// The settings TUNINGS and SEED choose how many random tunings join the presets, and which.

import { execFileSync } from "node:child_process";
import { root } from "../../scripts/shell.mjs";

export function loadTrials() {
  const example = ["run", "--quiet", "-p", "hangtime-formats", "--example", "engine_trials"];
  const choice = [process.env.TUNINGS ?? "24", process.env.SEED ?? "1"];
  return JSON.parse(execFileSync("cargo", [...example, "--", ...choice], { cwd: root, maxBuffer: 2 ** 29 }));
}

/** A line for each trial in which the engine's path is ever more than half a pixel from the core's. */
export function strays(trials, paths) {
  return trials.flatMap(({ name, ticks }, index) => {
    const gaps = ticks.map(({ feet: [x, y] }, tick) => {
      const [engineX, engineY] = paths[index][tick];
      return Math.hypot(engineX - x, engineY - y);
    });
    const first = gaps.findIndex((gap) => !(gap <= 0.5));
    return first < 0 ? [] : [`${name}: from tick ${first + 1}, by up to ${Math.max(...gaps).toFixed(2)} px`];
  });
}
