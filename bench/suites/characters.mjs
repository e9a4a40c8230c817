import { ENGINES } from "../engines/engine.mjs";
import { crowd } from "../workloads/crowd.mjs";
import { caves, ledges, plateaus } from "../workloads/levels.mjs";

/** @type {(level: typeof caves, count: number, ticks?: number) => import("../harness/suite.mjs").Table["cases"]} */
const everyEngine = (level, count, ticks) =>
  Object.fromEntries(ENGINES.map((engine) => [engine, () => crowd(engine, level(), count, ticks)]));

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  { title: "1,000 characters on ledges: a tick of one", cases: everyEngine(ledges, 1000) },
  { title: "1,000 characters in caves: a tick of one", cases: everyEngine(caves, 1000) },
  { title: "1,000 characters on plateaus: a tick of one", cases: everyEngine(plateaus, 1000) },
  { title: "1 character, `step(10)`: a tick", cases: everyEngine(ledges, 1, 10) },
  { title: "1 character, with input, step and read on each tick: a tick", cases: everyEngine(ledges, 1) },
];
