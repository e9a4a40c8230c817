// How true each engine is, with its default settings at 60 ticks a second. Each trial returns a table cell.

import { Actor, createGame, FEEL, JUMP, LEFT, RIGHT, TICK } from "../engines/engine.mjs";
import { TILE } from "./levels.mjs";

/** @typedef {import("./levels.mjs").Rect} Rect */

/** @type {Rect} */
const FLOOR = [0, 0, 3200, TILE];

/**
 * @param {string} engine
 * @param {Rect[]} rects
 * @param {import("./levels.mjs").Point[]} starts
 */
async function stage(engine, rects, starts) {
  const actors = starts.map((start) => new Actor(start));
  const game = await createGame(engine, { level: { rects }, actors, preset: "plain" });
  /** @type {(buttons: number, ticks?: number) => void} */
  const hold = (buttons, ticks = 1) => game.play(new Uint8Array(actors.length).fill(buttons), ticks);
  return { actors, first: /** @type {Actor} */ (actors[0]), hold };
}

/** @type {(value: number, digits: number) => string} */
const fixed = (value, digits) => (Number(value.toFixed(digits)) + 0).toFixed(digits);

/** @param {string} engine */
export async function jumpHeight(engine) {
  const { first, hold } = await stage(engine, [FLOOR], [[100, -2]]);
  hold(0, 60);
  const rest = first.y;
  let height = 0;
  for (let tick = 0; tick < 60; tick++) {
    hold(JUMP);
    height = Math.max(height, rest - first.y);
  }
  return `${fixed(100 * (height / (FEEL.jump_power ** 2 / (2 * FEEL.gravity)) - 1), 1)}%`;
}

/**
 * Drops 16 bodies for each speed, so that they meet the floor at different points of a tick.
 * @param {string} engine
 */
export async function tunnelling(engine) {
  const speeds = Array.from({ length: 60 }, (_, step) =>
    step < 50 ? 100 + 20 * step : 1000 * (step - 49) + 100,
  );
  const drops = speeds.flatMap((speed) =>
    Array.from({ length: 16 }, (_, phase) => ({
      speed,
      y: -(speed ** 2) / (2 * FEEL.gravity) - (speed * TICK * phase) / 16,
    })),
  );
  const { actors, hold } = await stage(
    engine,
    [[0, 0, 3200, 4]],
    drops.map(({ y }, index) => [50 + 3 * index, y]),
  );
  hold(0, 1200);
  const through = drops.find((_, index) => (actors[index]?.y ?? 0) > FEEL.body_height);
  return through ? `${through.speed} px/s` : "never";
}

/**
 * Runs each way over separate flush boxes, and counts the ticks that cover under 99% of the run speed.
 * @param {string} engine
 */
export async function seams(engine) {
  const boxes = Array.from({ length: 80 }, (_, index) => /** @type {Rect} */ ([index * TILE, 0, TILE, TILE]));
  let slowed = 0;
  for (let run = 0; run < 40; run++) {
    const leftward = run % 2 === 1;
    const { first, hold } = await stage(engine, boxes, [[(leftward ? 1200 : 100) + 0.1 * run, -1 - run]]);
    hold(0, 60);
    for (let tick = 0; tick < 250; tick++) {
      const from = first.x;
      hold(leftward ? LEFT : RIGHT);
      slowed += Number(Math.abs(first.x - from) < 0.99 * FEEL.run_speed * TICK);
    }
  }
  return slowed.toLocaleString("en");
}

/**
 * The largest gap after drops from ten heights. An overlap is negative.
 * @param {string} engine
 */
export async function restGap(engine) {
  const { actors, hold } = await stage(
    engine,
    [FLOOR],
    Array.from({ length: 10 }, (_, drop) => [100 + 50 * drop, -1 - 4.7 * drop]),
  );
  hold(0, 120);
  return fixed(
    actors.map(({ y }) => -y).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)),
    2,
  );
}
