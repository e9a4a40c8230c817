// The browser's half of timing.mjs.

/** @type {import("./suite.mjs").Job} */
let job;

/**
 * Sets a case up, and returns its units of work for each run.
 * @param {string} suite
 * @param {number} table
 * @param {string} name
 */
export async function start(suite, table, name) {
  const { tables } = await import(`../suites/${suite}.mjs`);
  job = await tables[table].cases[name]();
  return job.units ?? 1;
}

/** @param {number} runs */
export function repeat(runs) {
  for (let run = 0; run < runs; run++) job.run();
}

export const check = () => job.check?.() ?? "";
