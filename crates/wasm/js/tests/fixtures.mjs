// These tests run the built package. Build it first: node scripts/package.mjs

import init, { World } from "../../../../pkg/hangtime.js";

export * from "../../../../pkg/hangtime.js";

await init();

export const FLOOR = { kind: "solid", rect: [-200, 0, 800, 16] };

export function scene(level = {}, tuning = {}) {
  return { version: 1, preset: "plain", tuning, level: { spawn: [0, 0], blocks: [FLOOR], ...level } };
}

export const world = (level, tuning) => new World(scene(level, tuning));

/** `value` with every number rounded to a hundredth. */
export const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, item) => (typeof item === "number" ? +item.toFixed(2) : item)));
