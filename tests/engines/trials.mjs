// Exports, inputs and the core's paths, from crates/formats/examples/engine_trials.
// The settings TUNINGS and SEED choose how many random tunings join the presets, and which.

import { execFileSync } from "node:child_process";
import { root } from "../../scripts/shell.mjs";

/** How far an engine may be from the core, in pixels. */
const TOLERANCE = 0.5;

export function loadTrials() {
  const example = ["run", "--quiet", "-p", "hangtime-formats", "--example", "engine_trials"];
  const choice = [process.env.TUNINGS ?? "24", process.env.SEED ?? "1"];
  const text = execFileSync("cargo", [...example, "--", ...choice], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
  return JSON.parse(text).map((trial) => (trial.tile ? { ...trial, ...tileMap(trial) } : trial));
}

/** The map's top left corner, and a cell for each block, with an outline that counts from the cell's own. */
function tileMap({ blocks, tile }) {
  const outlines = blocks.map(({ polygon, rect }) => polygon ?? cornersOf(rect));
  const corner = topLeft(outlines.flat());
  const cells = outlines.map((outline, index) => {
    const [left, top] = topLeft(outline);
    return {
      x: (left - corner[0]) / tile,
      y: (top - corner[1]) / tile,
      outline: outline.map(([x, y]) => [x - left, y - top]),
      one_way: blocks[index].kind === "one_way",
    };
  });
  return { corner, cells };
}

const topLeft = (points) => [0, 1].map((axis) => Math.min(...points.map((point) => point[axis])));

const cornersOf = ([x, y, width, height]) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** How far the engine's feet are from the core's after each tick. */
const gaps = ({ ticks }, path) =>
  ticks.map(({ feet: [x, y] }, tick) => Math.hypot(path[tick][0] - x, path[tick][1] - y));

export const widestGap = (trials, paths) =>
  Math.max(...trials.map((trial, index) => Math.max(...gaps(trial, paths[index]))));

/**
 * A line for each trial that leaves the core's path, or in which the engine and the script disagree on being
 * on the floor. A path has, for each tick, x, y, the script's `grounded` and the engine's own answer, if it has one.
 */
export function strays(trials, paths) {
  return trials.flatMap((trial, index) => {
    const apart = gaps(trial, paths[index]);
    const strayed = apart.findIndex((gap) => !(gap <= TOLERANCE));
    if (strayed >= 0)
      return `${trial.name}: from tick ${strayed + 1}, by up to ${Math.max(...apart).toFixed(2)} px`;
    if (trial.name === "Wedged") return []; // Only the script takes two steep faces for a floor.
    const disagreed = paths[index].findIndex(([, , grounded, onFloor]) => onFloor === !grounded);
    return disagreed < 0 ? [] : `${trial.name}: the engine's floor flag is wrong on tick ${disagreed + 1}`;
  });
}
