// What a host's calls cost in a world that is as large as it may be.

import { ensure, load } from "../harness/suite.mjs";
import { seeded, TILE } from "../workloads/levels.mjs";

/**
 * @typedef {import("../../crates/wasm/js/index.js").World} World
 * @typedef {import("../harness/suite.mjs").Job} Job
 */

/** One short of the limit, which leaves room to add one. */
const BLOCKS = 199_999;
const BODIES = 100_000;
/** How many edits that cannot be repeated are made before a snapshot undoes them. */
const BATCH = 1000;
const random = seeded(8);

/** @type {() => import("../../crates/wasm/js/index.js").Block} */
const block = () => ({
  kind: "solid",
  rect: [random(-40_000, 40_000), random(-40_000, 40_000), random(TILE, 200), TILE],
});

/** @type {(built: number, added?: number) => Promise<World>} */
async function worldOf(built, added = 0) {
  const { default: init, World } = await load("pkg/hangtime.js");
  await init();
  const world = new World({
    version: 2,
    level: { spawn: [0, 0], blocks: Array.from({ length: built }, block) },
  });
  for (let count = 0; count < added; count++) world.addBlock(block());
  return world;
}

/** @type {(world: World) => Job} */
const addAndRemove = (world) => ({ run: () => world.removeBlock(world.addBlock(block())), units: 2 });

/** @type {(world: World) => Job} */
const switchOffAndOn = (world) => ({
  run() {
    const id = random(0, BLOCKS - 1);
    world.setBlockEnabled(id, false);
    world.setBlockEnabled(id, true);
  },
  units: 2,
});

/** @type {(world: World) => Job} */
const moveAny = (world) => ({
  run: () => world.moveBlock(random(0, BLOCKS - 1), [random(-4, 4), random(-4, 4)]),
});

/** @type {(world: World) => Job} */
function removeBuilt(world) {
  const saved = world.snapshot();
  const run = () => {
    for (let index = 0; index < BATCH; index++) world.removeBlock((index * 7919) % BLOCKS);
    world.restore(saved);
  };
  return { run, units: BATCH };
}

/**
 * Adds a world's fill of bodies, and removes them in a scattered order with a read after each.
 * @type {(add: (world: World) => number, remove: (world: World, left: number, first: number) => number) => Promise<Job>}
 */
async function fillAndEmpty(add, remove) {
  const world = await worldOf(0);
  const run = () => {
    const first = add(world);
    for (let count = 1; count < BODIES; count++) add(world);
    for (let left = BODIES; left > 0; left--) remove(world, left, first);
    world.step();
    ensure(world.characterCount + world.missileCount === 1, "Some bodies are left.");
  };
  return { run, units: BODIES };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "An edit among 200,000 blocks of the scene",
    cases: {
      "Add, or remove what was added": async () => addAndRemove(await worldOf(BLOCKS)),
      Remove: async () => removeBuilt(await worldOf(BLOCKS)),
      Switch: async () => switchOffAndOn(await worldOf(BLOCKS)),
      Move: async () => moveAny(await worldOf(BLOCKS)),
    },
  },
  {
    title: "An edit among 200,000 added blocks",
    cases: {
      "Add or remove": async () => addAndRemove(await worldOf(0, BLOCKS)),
      Switch: async () => switchOffAndOn(await worldOf(0, BLOCKS)),
      Move: async () => moveAny(await worldOf(0, BLOCKS)),
    },
  },
  {
    title: "Adding and removing one of 100,000",
    cases: {
      Missiles: () =>
        fillAndEmpty(
          (world) => world.fire({ at: [0, -100] }),
          (world, left, first) => {
            world.removeMissile(first + ((left * 7919) % BODIES));
            return world.missileCount;
          },
        ),
      Characters: () =>
        fillAndEmpty(
          (world) => world.addCharacter([0, 0]),
          (world, left) => {
            world.removeCharacter(random(0, left));
            return world.character(random(0, left - 1)).x;
          },
        ),
    },
  },
];
