import { crowd } from "../workloads/crowd.mjs";
import { hills } from "../workloads/levels.mjs";

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "1,000 characters among slopes and 200 moving platforms: a tick of one",
    cases: { Hangtime: () => crowd("Hangtime", hills(), 1000), Rapier: () => crowd("Rapier", hills(), 1000) },
  },
];
