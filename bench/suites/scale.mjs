import { figure } from "../harness/suite.mjs";
import { crowd } from "../workloads/crowd.mjs";
import { ledges } from "../workloads/levels.mjs";

/** @type {(scale: number, count: number) => Promise<import("../harness/suite.mjs").Job>} */
async function atScale(scale, count) {
  const level = ledges(scale);
  const job = await crowd("Hangtime", level, count);
  return { ...job, check: () => `${figure(level.rects.length)} blocks, ${job.check()}` };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [1, 1000].map((count) => ({
  title: `A larger level, with ${figure(count)} spread over it: a tick of one character`,
  cases: { "the usual level": () => atScale(1, count), "100 times the blocks": () => atScale(10, count) },
}));
