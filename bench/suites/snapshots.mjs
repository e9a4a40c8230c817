import { figure } from "../harness/suite.mjs";
import { crowd } from "../workloads/crowd.mjs";
import { ledges } from "../workloads/levels.mjs";

/** Phaser and Box2D have no snapshots. */
const ENGINES = ["Hangtime", "Rapier", "planck"];

/** @type {(engine: string, count: number) => Promise<import("../harness/suite.mjs").Job>} */
async function saving(engine, count) {
  const run = /** @type {() => number} */ ((await crowd(engine, ledges(), count)).game.saveAndRestore);
  return { run, check: () => `${figure(run())} bytes` };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [1, 1000].map((count) => ({
  title: `Snapshot and restore, with ${count === 1 ? "1 character" : `${figure(count)} characters`}`,
  cases: Object.fromEntries(ENGINES.map((engine) => [engine, () => saving(engine, count)])),
}));
