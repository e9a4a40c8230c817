import { ledges } from "../workloads/levels.mjs";
import { swarm } from "../workloads/swarm.mjs";

/** @type {(engine: string, method?: string) => () => Promise<import("../harness/suite.mjs").Job>} */
const flownBy = (engine, method) => () => swarm(engine, ledges(), 10_000, method);

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "10,000 homing missiles: a tick of them all",
    cases: {
      Hangtime: flownBy("Hangtime"),
      "Phaser, tile look-up (not swept)": flownBy("Phaser", "swarmByLookUp"),
      "Phaser, bodies": flownBy("Phaser"),
      "Rapier, rays": flownBy("Rapier"),
      "planck, rays": flownBy("planck"),
      "Box2D, rays": flownBy("Box2D"),
    },
  },
];
