import { crowd } from "../workloads/crowd.mjs";
import { coinField, ledges } from "../workloads/levels.mjs";

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "The player alone in a field of coins, `step(10)`: a tick",
    cases: {
      "No coins": () => crowd("Hangtime", ledges(), 1, 10),
      Coins: () => crowd("Hangtime", coinField(), 1, 10),
    },
  },
  {
    title: "1,000 characters in a field of coins: a tick of one",
    cases: {
      "No coins": () => crowd("Hangtime", ledges(), 1000),
      "The player collects": () => crowd("Hangtime", coinField(), 1000),
      "All collect": () => crowd("Hangtime", coinField(true), 1000),
    },
  },
];
