// Rewind, retune and saving, through the module that the page uses.

import { ensure, figure, load, markdown } from "../harness/suite.mjs";
import { phaserStep } from "../workloads/crowd.mjs";
import { seeded } from "../workloads/levels.mjs";

const POSE_COLUMNS = 8;
const MINUTE = 3600;
const HOUR = 60 * MINUTE;

/**
 * The opening level after this many ticks of restless play, paused.
 * @param {number} ticks
 */
async function played(ticks) {
  const wasm = await load("web/wasm/playground/playground.js");
  const { memory } = await wasm.default();
  const playground = new wasm.Playground(await (await fetch("/scenes/playground.json")).text());
  playground.restart();
  const [random, before] = [seeded(9), memory.buffer.byteLength];
  for (let left = ticks; left > 0; ) {
    playground.input(random(0, 2) | (random(0, 1) << 4), 0);
    for (let held = random(3, 25); held > 0 && left > 0; held--, left--) playground.tick();
  }
  playground.seek(ticks);
  return { wasm, playground, bytes: memory.buffer.byteLength - before };
}

/** @param {number} ticks */
async function seeking(ticks) {
  const [{ playground }, random] = [await played(ticks), seeded(3)];
  const run = () => {
    playground.seek(Math.floor((random(0, 9999) * ticks) / 10_000));
    playground.work(0);
  };
  return { run };
}

/** @param {number} ticks */
async function retuning(ticks) {
  const { playground } = await played(ticks);
  playground.setStretch('"all"');
  const { tuning } = JSON.parse(playground.design(playground.about()));
  let gravity = 1000;
  const run = () => {
    gravity = 1000 + ((gravity + 7) % 600);
    playground.tune(JSON.stringify({ ...tuning, gravity }));
    while (playground.work(8000));
    return playground.trailPoses(1).length / POSE_COLUMNS;
  };
  const check = () => {
    ensure(run() > ticks, "The trail is shorter than the run.");
    return `${figure(run())} trail points`;
  };
  return { run, check, units: ticks };
}

/** @param {number} ticks */
async function saving(ticks) {
  const { playground } = await played(ticks);
  return {
    run: () => playground.scene(playground.about()),
    check: () => `${figure(playground.scene(playground.about()).length / 1000)} kB`,
  };
}

/** @param {number} ticks */
async function opening(ticks) {
  const { wasm, playground } = await played(ticks);
  const text = playground.scene(playground.about());
  const run = () => {
    const opened = new wasm.Playground(text);
    while (opened.work(8000));
    opened.free();
  };
  return { run };
}

/** @type {import("../harness/suite.mjs").Table[]} */
export const tables = [
  {
    title: "Seeking to a random tick",
    cases: { "After a minute": () => seeking(MINUTE), "After an hour": () => seeking(HOUR) },
  },
  {
    title: "Retuning a run in the opening level, with its missiles and trail points: a tick",
    cases: {
      "60 s": () => retuning(MINUTE),
      "10 minutes": () => retuning(10 * MINUTE),
      "Phaser's step": phaserStep,
    },
  },
  {
    title: "Saving and opening a scene with its run",
    cases: {
      "Save a minute": () => saving(MINUTE),
      "Save an hour": () => saving(HOUR),
      "Open a minute": () => opening(MINUTE),
      "Open an hour": () => opening(HOUR),
    },
  },
];

export const bytesOfAnHour = async () => (await played(HOUR)).bytes;

/** @param {import("@playwright/test").Browser} browser */
export async function report(browser) {
  const { page, call } = await (await import("../harness/browser.mjs")).open(browser);
  const bytes = await call("suites/timeline.mjs", "bytesOfAnHour");
  await page.close();
  return markdown("Growth of wasm memory", [
    ["", "MB"],
    ["An hour of play in the opening level", figure(bytes / 1e6)],
  ]);
}
