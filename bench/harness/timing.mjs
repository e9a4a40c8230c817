// Times the cases of a table in turns, by the CPU time of each page's main thread.
// Other work on the machine then slows them all alike, and waiting for a core does not count.

import { open } from "./browser.mjs";
import { figure, markdown } from "./suite.mjs";

const ROUNDS = 11;
/** In seconds. Asking a page for a batch costs it about half a millisecond. */
const BATCH = 0.06;
const WARM_UP = 0.4;

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} suite
 * @param {number} index
 * @param {import("./suite.mjs").Table} table
 */
export async function timeTable(browser, suite, index, { title, cases }) {
  const runners = [];
  for (const name of Object.keys(cases)) runners.push(await warmUp(browser, suite, index, name));
  await takeTurns(runners);

  const baseline = runners[0]?.samples ?? [];
  const rows = [["", "Time", `Ratio to ${runners[0]?.name}`, "What it did"]];
  for (const { name, samples, finish } of runners) {
    const ratio = median(samples.map((seconds, round) => seconds / (baseline[round] ?? Number.NaN)));
    rows.push([name, duration(median(samples)), figure(ratio), await finish()]);
  }
  return markdown(title, rows);
}

/**
 * Times each case with the package that is in pkg/, and with those in `folders`. The best turn of each counts.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} suite
 * @param {number} index
 * @param {import("./suite.mjs").Table} table
 * @param {string[]} folders
 */
export async function compareTable(browser, suite, index, { title, cases }, folders) {
  const rows = [["", "Time", ...folders.flatMap((folder) => [folder, "Ratio to it"])]];
  for (const name of Object.keys(cases)) {
    const runners = [];
    for (const pkg of [undefined, ...folders]) runners.push(await warmUp(browser, suite, index, name, pkg));
    await takeTurns(runners);
    const [own = Number.NaN, ...others] = runners.map(({ samples }) => Math.min(...samples));
    rows.push([name, duration(own), ...others.flatMap((other) => [duration(other), figure(own / other)])]);
    for (const { finish } of runners) await finish();
  }
  return markdown(title, rows);
}

/** @param {{ sample: () => Promise<unknown> }[]} runners */
async function takeTurns(runners) {
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners) await runner.sample();
  }
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} suite
 * @param {number} index
 * @param {string} name
 * @param {string} [pkg]
 */
async function warmUp(browser, suite, index, name, pkg) {
  const { page, call } = await open(browser, undefined, pkg);
  const units = await call("harness/job.mjs", "start", suite, index, name);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const cpuTime = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find((metric) => metric.name === "ThreadTime")?.value ?? Number.NaN;
  };

  let runs = 1;
  const batch = async () => {
    const before = await cpuTime();
    await call("harness/job.mjs", "repeat", runs);
    return (await cpuTime()) - before;
  };
  for (let spent = 0; spent < WARM_UP; ) {
    const seconds = await batch();
    spent += seconds;
    runs = Math.ceil(runs * Math.min(8, BATCH / seconds));
  }

  /** @type {number[]} Seconds for each unit of work. */
  const samples = [];
  return {
    name,
    samples,
    sample: async () => samples.push((await batch()) / runs / units),
    finish: () => call("harness/job.mjs", "check").finally(() => page.close()),
  };
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 1e-6) return `${figure(seconds * 1e9)} ns`;
  return seconds < 1e-3 ? `${figure(seconds * 1e6)} µs` : `${figure(seconds * 1e3)} ms`;
}
