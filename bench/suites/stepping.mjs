// The package alone, on levels that do not change. It is the suite to run with --against.

import { crowd } from "../workloads/crowd.mjs";
import { crossings, hills, ledges } from "../workloads/levels.mjs";
import { swarm } from "../workloads/swarm.mjs";

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "Stepping: a tick of one character, or of all the missiles",
    cases: {
      "1 character, `step(10)`": () => crowd("Hangtime", ledges(), 1, 10),
      "1 character, driven on each tick": () => crowd("Hangtime", ledges(), 1),
      "1,000 on ledges": () => crowd("Hangtime", ledges(), 1000),
      "1,000 among slopes and 200 moving platforms": () => crowd("Hangtime", hills(), 1000),
      "1,000 among 2,000 long paths that cross": () => crowd("Hangtime", crossings(), 1000),
      "10,000 missiles": () => swarm("Hangtime", ledges(), 10_000),
    },
  },
];
