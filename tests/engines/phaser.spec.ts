import { expect, test } from "@playwright/test";
import { loadTrials, strays } from "./trials.mjs";

let trials = [];

test.beforeAll(() => {
  test.setTimeout(600_000); // It may have to compile.
  trials = loadTrials();
});

test.beforeEach(async ({ page }) => {
  await page.addScriptTag({ path: "node_modules/phaser/dist/phaser-arcade-physics.min.js" });
  await page.addScriptTag({ path: "tests/engines/phaser-game.js" });
});

const plain = () => trials.find(({ name }) => name === "Plain");

for (const frameRate of [60, 144, 24]) {
  test(`the script keeps to the core's path at ${frameRate} frames a second`, async ({ page }) => {
    // Playwright passes one string far faster than many small objects.
    const paths = await page.evaluate(
      async ([text, frameRate]) => {
        const paths = [];
        for (const trial of JSON.parse(text)) paths.push(await playTrial(trial, frameRate));
        return JSON.stringify(paths);
      },
      [JSON.stringify(trials), frameRate],
    );
    expect(strays(trials, JSON.parse(paths))).toEqual([]);
  });
}

test("the keyboard works with no set-up, and a tap between two steps counts", async ({ page }) => {
  await page.evaluate(async (trial) => {
    window.game = await startTrial(trial);
  }, plain());
  await page.keyboard.down("ArrowRight");
  await page.keyboard.press("Space");
  const feet = await page.evaluate(() => game.frames(21));
  expect(feet.map(Math.round)).toEqual([80, -100]);
});

test("the game's own setVelocity launches the character", async ({ page }) => {
  const [, y] = await page.evaluate(async (trial) => {
    const { player, frames } = await startTrial(trial);
    frames(5);
    player.body.setVelocityY(-900);
    return frames(31);
  }, plain());
  // One step at that speed, then the parabola.
  expect(y).toBeCloseTo(-15 - 225, 1);
});

test("overlapping a coin in mid-air is not a landing", async ({ page }) => {
  const [, y] = await page.evaluate(async (trial) => {
    let step = 0;
    const { scene, player, frames } = await startTrial(trial, () => ({ steer: 0, jump: step++ % 25 === 0 }));
    scene.physics.add.overlap(player, scene.physics.add.existing(scene.add.zone(0, -80, 40, 30)));
    return frames(41);
  }, plain());
  expect(y).toBeCloseTo(0, 1);
});
