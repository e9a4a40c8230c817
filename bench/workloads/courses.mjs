// Seeded levels with a spawn and a goal, for the search.

import { seeded } from "./levels.mjs";

/** What the default preset leaves off. */
export const EVERY_MOVE = {
  wall_slide_speed: 120,
  wall_jump_power: 0.9,
  wall_jump_speed: 280,
  wall_jump_lock: 0.15,
  wall_jump_reach: 4,
  dash_speed: 600,
  fast_fall: 1.5,
};

/**
 * A scene file: a closed room with storeys of ledges, posts and spikes. It starts at the bottom left,
 * and the goal stands at the top right. Nothing makes sure that it can be beaten.
 * @param {[columns: number, rows: number]} size
 * @param {number} tile In pixels.
 * @param {number} seed
 */
export function course([columns, rows], tile, seed) {
  const [random, floor] = [seeded(seed), rows - 1];
  /** @type {(kind: string, ...tiles: number[]) => object} */
  const block = (kind, ...tiles) => ({ kind, rect: tiles.map((count) => count * tile) });
  /** @type {(tilesForEach: number, make: (row: number) => object) => object[]} */
  const strewn = (tilesForEach, make) =>
    Array.from({ length: (columns * rows) / tilesForEach }, () => make(floor - 4 * random(0, rows / 4 - 1)));
  const blocks = [
    ...[0, floor].map((row) => block("solid", 0, row, columns, 1)),
    ...[0, columns - 1].map((column) => block("solid", column, 0, 1, rows)),
    ...strewn(55, (row) =>
      block(random(0, 4) ? "solid" : "one_way", random(1, columns - 12), row, random(3, 11), 1),
    ),
    ...strewn(300, (row) => block("solid", random(6, columns - 8), row - 2, 1, 2)),
    ...strewn(300, (row) => block("hazard", random(6, columns - 8), row - 1, random(1, 3), 1)),
    block("solid", columns - 6, (floor % 4) + 4, 5, 1),
    block("goal", columns - 3, (floor % 4) + 3, 1, 1),
  ];
  return JSON.stringify({ version: 1, level: { spawn: [2.5 * tile, floor * tile], blocks } });
}
