import { figure } from "../harness/suite.mjs";
import { crowd } from "../workloads/crowd.mjs";
import { ledges } from "../workloads/levels.mjs";

/** @type {(engine: string, count: number, into?: Uint8Array) => Promise<import("../harness/suite.mjs").Job>} */
async function saving(engine, count, into) {
  const { game } = await crowd(engine, ledges(), count);
  const run = () => game.saveAndRestore?.(into);
  return { run, check: () => `${figure(run() ?? Number.NaN)} bytes` };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [1, 1000].map((count) => ({
  title: `Snapshot and restore, with ${count === 1 ? "1 character" : `${figure(count)} characters`}`,
  // Phaser and Box2D have no snapshots.
  cases: {
    Hangtime: () => saving("Hangtime", count),
    "Hangtime, into a reused array": () => saving("Hangtime", count, new Uint8Array(1 << 17)),
    Rapier: () => saving("Rapier", count),
    planck: () => saving("planck", count),
  },
}));
