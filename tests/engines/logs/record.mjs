// Records the logs in crates/loops/tests/logs: ordinary controllers, played by a script in Godot 4, Phaser and LÖVE.
// Usage: node tests/engines/logs/record.mjs [GAME...]. LÖVE must be on PATH, and plays in real time.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromePath, QUIET } from "../../../scripts/browser.mjs";
import { godot4Path } from "../../../scripts/godot4.mjs";
import { root, run } from "../../../scripts/shell.mjs";

const here = join(root, "tests/engines/logs");

/** A floor, two walls, a low ceiling and a ledge, as [left, top, width, height]. The player starts at (0, 0). */
const BLOCKS = [
  [-400, 0, 800, 40],
  [-340, -400, 40, 400],
  [300, -400, 40, 400],
  [-300, -120, 130, 40],
  [200, -40, 100, 40],
];

/** Half a minute of aimless play, as [left, right, jump] for each frame. Jump is held for an even count. */
function wandering() {
  let state = 7;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const ways = [];
  const jumps = Array(30).fill(0);
  while (ways.length < 1800) ways.push(...Array(15 + random(70)).fill(random(3)));
  while (jumps.length < 1800)
    jumps.push(...Array(4 + 2 * random(20)).fill(1), ...Array(35 + random(40)).fill(0));
  return ways.slice(0, 1800).map((way, frame) => [Number(way === 1), Number(way === 2), jumps[frame]]);
}

/** Standing jumps, held for odd counts, so that the fit has seen none of the short ones. */
function unseen() {
  const jump = (hold) =>
    Array.from({ length: 80 }, (_, frame) => [0, 0, Number(frame >= 20 && frame < 20 + hold)]);
  return [3, 5, 7, 9, 11, 15, 19, 23, 55].flatMap(jump);
}

function godot(plan, out, ...options) {
  const script = join(here, "godot.gd");
  run(godot4Path(), [
    "--headless",
    "--fixed-fps",
    "60",
    "--script",
    script,
    "--",
    plan.file,
    out,
    ...options,
  ]);
}

const GAMES = {
  godot,
  "godot-heavy": (plan, out) => godot(plan, out, "heavy"),
  love: (plan, out) => run("love", [join(here, "love"), plan.lua, out]),
  async phaser({ blocks, buttons }, out) {
    const browser = await chromium.launch({ executablePath: chromePath(), args: QUIET });
    const page = await browser.newPage();
    await page.addScriptTag({ path: join(root, "node_modules/phaser/dist/phaser-arcade-physics.min.js") });
    await page.addScriptTag({ path: join(here, "phaser.js") });
    writeFileSync(out, await page.evaluate((plan) => window.record(plan), { blocks, buttons }));
    await browser.close();
  },
};

const folder = mkdtempSync(join(tmpdir(), "hangtime-"));
for (const game of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GAMES)) {
  for (const [suffix, buttons] of Object.entries({ "": wandering(), "-unseen": unseen() })) {
    const plan = { blocks: BLOCKS, buttons, file: join(folder, "plan.json"), lua: join(folder, "plan.lua") };
    const table = (rows) => JSON.stringify(rows).replaceAll("[", "{").replaceAll("]", "}");
    writeFileSync(plan.file, JSON.stringify({ blocks: BLOCKS, buttons }));
    writeFileSync(plan.lua, `return ${table(BLOCKS)}, ${table(buttons)}`);
    await GAMES[game](plan, join(root, "crates/loops/tests/logs", `${game}${suffix}.csv`));
  }
}
rmSync(folder, { recursive: true });
