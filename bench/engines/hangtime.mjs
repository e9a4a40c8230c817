// The npm package, as a game would use it.

import { load } from "../harness/suite.mjs";
import { FEEL } from "./engine.mjs";

/** @type {typeof import("../../crates/wasm/js/index.js")} */
export const hangtime = await load("pkg/hangtime.js");
const { World, CharacterRow, MissileRow, Flag } = hangtime;
await hangtime.default();

/**
 * @param {import("../workloads/levels.mjs").Level} level
 * @param {import("./engine.mjs").Point} spawn
 */
export function toScene({ rects, ramps = [], lifts = [], coins = [] }, spawn, preset = "default") {
  const blocks = [
    ...rects.map((rect) => ({ kind: "solid", rect })),
    ...ramps.map((polygon) => ({ kind: "solid", polygon })),
    ...lifts.map(({ rect, by, speed }) => ({ kind: "solid", rect, path: { by: [by], speed } })),
    ...coins.map((rect) => ({ kind: "pickup", rect })),
  ];
  return { version: 1, preset, tuning: FEEL, level: { spawn, blocks } };
}

/**
 * @param {import("./engine.mjs").Setup} setup
 * @returns {import("./engine.mjs").Game}
 */
export function create({ level, actors, preset }) {
  const [player, ...others] = actors;
  if (!player) throw new Error("A world needs a player.");
  const world = new World(toScene(level, [player.x, player.y], preset));
  for (const { x, y } of others) world.addCharacter([x, y], { collects: level.allCollect });
  const rows = world.readCharacters();

  /** @type {import("./engine.mjs").Game["play"]} */
  const playOne = (buttons, ticks) => {
    world.input(/** @type {number} */ (buttons[0]));
    world.step(ticks);
    const { x, y, grounded } = world.player;
    player.x = x;
    player.y = y;
    player.grounded = grounded;
  };

  /** @type {import("./engine.mjs").Game["play"]} */
  const playAll = (buttons, ticks) => {
    world.inputAll(buttons);
    world.step(ticks);
    world.readCharacters(rows);
    let row = 0;
    for (const actor of actors) {
      actor.x = /** @type {number} */ (rows[row + CharacterRow.X]);
      actor.y = /** @type {number} */ (rows[row + CharacterRow.Y]);
      actor.grounded = ((rows[row + CharacterRow.Flags] ?? 0) & Flag.Grounded) !== 0;
      row += CharacterRow.Length;
    }
  };

  return {
    play: others.length === 0 ? playOne : playAll,
    swarm(swarm) {
      const missiles = new Float64Array(swarm.size * MissileRow.Length);
      return () => {
        for (let count = world.missileCount; count < swarm.size; count++) {
          world.fire({ at: swarm.launch(), heading: -90 });
        }
        world.step();
        world.readMissiles(missiles);
      };
    },
    saveAndRestore(into) {
      const saved = world.snapshot(into);
      world.restore(saved);
      return saved.length;
    },
  };
}
