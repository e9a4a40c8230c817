import { figure, load } from "../harness/suite.mjs";
import { seeded, TILE } from "../workloads/levels.mjs";

/** @typedef {import("../workloads/levels.mjs").Rect} Rect */

const MOST_BLOCKS = 200_000;
const random = seeded(6);

/** @type {(count: number, rect: (index: number) => Rect) => Rect[]} */
const list = (count, rect) => Array.from({ length: count }, (_, index) => rect(index));

/** @type {(count: number, spread: number) => Rect[]} */
const scattered = (count, spread) =>
  list(count, () => [random(-spread, spread), random(-spread, spread), random(TILE, 200), TILE]);

/** A square of separate tiles around the spawn, which has to be dug out. */
function mass() {
  const side = Math.floor(Math.sqrt(MOST_BLOCKS));
  return list(side * side, (index) => [
    TILE * ((index % side) - 220),
    TILE * (Math.floor(index / side) - 210),
    TILE,
    TILE,
  ]);
}

/** @type {Record<string, () => Rect[]>} */
export const LEVELS = {
  "2,000 blocks": () => scattered(2000, 4000),
  "200,000 blocks": () => scattered(MOST_BLOCKS, 40_000),
  "one block, 2,000,000 px square": () => [[-1e6, -1e6, 2e6, 2e6]],
  "two blocks, 2,000,000 px apart": () =>
    list(2, (index) => [index ? 999_000 : -1e6, index ? 999_000 : -1e6, TILE, TILE]),
  "a dense cluster of 200,000 and one outlier": () => [
    ...scattered(MOST_BLOCKS - 1, 10_000),
    [999_000, 999_000, TILE, TILE],
  ],
  "200,000 tiles, with the spawn deep inside": mass,
};

/** @param {Rect[]} rects */
const toScene = (rects) => ({
  version: 1,
  level: { spawn: [0, 0], blocks: rects.map((rect) => ({ kind: "solid", rect })) },
});

/**
 * @param {object | string} scene
 * @returns {Promise<import("../harness/suite.mjs").Job>}
 */
async function building(scene) {
  const { default: init, World } = await load("pkg/hangtime.js");
  await init();
  const check = () => {
    const { x, y } = new World(scene).player;
    return `spawns at ${figure(x)}, ${figure(y)}${typeof scene === "string" ? `, from ${figure(scene.length / 1e6)} MB` : ""}`;
  };
  return { run: () => new World(scene).free(), check };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "`new World`: reading a scene and building its level",
    cases: {
      ...Object.fromEntries(
        Object.entries(LEVELS).map(([name, rects]) => [name, () => building(toScene(rects()))]),
      ),
      "200,000 blocks, as indented text": () =>
        building(JSON.stringify(toScene(scattered(MOST_BLOCKS, 40_000)), null, 2)),
    },
  },
];
