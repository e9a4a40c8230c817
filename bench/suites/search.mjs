import { ensure, figure, load } from "../harness/suite.mjs";
import { course, EVERY_MOVE } from "../workloads/courses.mjs";
import { phaserStep } from "../workloads/crowd.mjs";

/** @typedef {import("../harness/suite.mjs").Job} Job */

const PHASER_STEPS = 300_000;
/** @type {Record<"small" | "large", [number, number]>} */
const SIZES = { small: [40, 23], large: [256, 64] };

/** @returns {Promise<Job>} */
async function yardstick() {
  const job = await phaserStep();
  return { ...job, units: (job.units ?? 1) / PHASER_STEPS };
}

/**
 * From the scene's text to the report, with the traps and the route's slack, for each of some levels.
 * @param {"small" | "large"} size
 * @param {number} tile
 * @param {number} count
 * @returns {Promise<Job>}
 */
async function searches(size, tile, count, tuning = {}) {
  const { default: init, SearchLevel } = await load("web/wasm/search/search.js");
  const { memory } = await init();
  const scenes = Array.from({ length: count }, (_, seed) => course(SIZES[size], tile, seed + 1));
  /** @type {{ verdict: string, surfaces: { standing: string }[] }[]} */
  let reports = [];
  const quickest = scenes.map(() => Infinity);

  /** @type {(scene: string, index: number) => any} */
  const searchOne = (scene, index) => {
    const [started, level] = [performance.now(), new SearchLevel(scene)];
    const search = level.search(JSON.stringify(tuning));
    search.run(Infinity);
    const report = JSON.parse(search.report());
    for (const object of [search, level]) object.free();
    quickest[index] = Math.min(quickest[index] ?? 0, performance.now() - started);
    return report;
  };
  const check = () => {
    const surfaces = reports.flatMap((report) => report.surfaces);
    const reached = surfaces.filter(({ standing }) => standing !== "unreached").length;
    const verdicts = (/** @type {string} */ wanted) =>
      reports.filter(({ verdict }) => verdict === wanted).length;
    ensure(reached > 2 * count, "the search hardly left the spawn");
    return [
      `mean of ${count}, slowest ${figure(Math.max(...quickest))} ms`,
      `${verdicts("reachable")} reachable, ${verdicts("no_route")} without a route, ${verdicts("undecided")} undecided`,
      `${reached} of ${surfaces.length} surfaces`,
      `${figure(memory.buffer.byteLength / 2 ** 20)} MB`,
    ].join("; ");
  };
  return { units: count, run: () => (reports = scenes.map(searchOne)), check };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "Searching a whole level with the default preset",
    cases: {
      "300,000 steps of Phaser": yardstick,
      "40 × 23 tiles of 16 px": () => searches("small", 16, 12),
      "40 × 23 tiles of 32 px": () => searches("small", 32, 12),
      "256 × 64 tiles of 16 px": () => searches("large", 16, 2),
      "256 × 64 tiles of 32 px": () => searches("large", 32, 2),
    },
  },
  {
    title: "Searching a whole level with every move switched on",
    cases: {
      "300,000 steps of Phaser": yardstick,
      "40 × 23 tiles of 16 px": () => searches("small", 16, 12, EVERY_MOVE),
      "256 × 64 tiles of 16 px": () => searches("large", 16, 1, EVERY_MOVE),
    },
  },
];
