// Keys that could mean two things. Frames are stepped, so nothing depends on the machine's speed.

import { readFileSync } from "node:fs";
import {
  advance,
  button,
  downloaded,
  expect,
  FLOOR,
  field,
  figure,
  hold,
  plainScene,
  shown,
  slider,
  start,
  tab,
  test,
} from "./page";

const keyButton = (page, name) => page.getByRole("button", { name });

async function rebind(page, name, key) {
  await tab(page, "Keys").click();
  await keyButton(page, name).click();
  await page.keyboard.press(key);
}

/** As version 0.1.0 stored them. */
const storeKeys = (page, keys) =>
  page.addInitScript((keys) => localStorage.setItem("hangtime.keys", JSON.stringify(keys)), keys);

test.use({ stepped: true });

test("where there is a dash, Up aims it and spends no jump", async ({ page }) => {
  await start(page, plainScene({ tuning: { dash_speed: 500, max_dashes: 1 } }));
  await page.keyboard.down("ArrowUp");
  await advance(page, 5);
  await figure(page, "y").toBe(0);
  await page.keyboard.down("x");
  await advance(page, 3);
  await figure(page, "vy").toBe(-500);
});

test("Up works a teleport without a jump, and jumps outside it", async ({ page }) => {
  const teleport = { kind: "teleport", rect: [-32, -64, 64, 64], to: [64, 0], button: "up" };
  await start(page, plainScene({ version: 2, level: { blocks: [FLOOR, teleport] } }));
  await hold(page, "ArrowUp", 3);
  await figure(page, "x").toBe(64);
  await expect(shown(page, "y")).toHaveText("0");
  await advance(page, 1);
  await hold(page, "ArrowUp", 3);
  await figure(page, "y").toBeLessThan(0);
});

test("Space jumps again while an Up that jumped is held", async ({ page }) => {
  await start(page, plainScene({ tuning: { max_jumps: 2 } }));
  await page.keyboard.down("ArrowUp");
  await advance(page, 25);
  await figure(page, "vy").toBeGreaterThan(0);
  await page.keyboard.down("Space");
  await advance(page, 2);
  await figure(page, "vy").toBeLessThan(-400);
});

for (const modifier of ["Control", "Alt"]) {
  test(`a stored ${modifier} plays, and leaves undo and save alone`, async ({ page }) => {
    await storeKeys(page, { right: [`${modifier}Left`] });
    await start(page);
    await slider(page, "Gravity").fill("1230");
    await page.keyboard.press("Control+z");
    await expect(field(page, "Gravity value")).toHaveValue("1800");
    await page.keyboard.press("Control+Shift+z");
    const saved = await downloaded(page, () => page.keyboard.press("Control+s"));
    expect(JSON.parse(saved).tuning.gravity).toBe(1230);

    await button(page, "Restart").click();
    for (const key of [modifier, "w", "z"]) await page.keyboard.down(key);
    await advance(page, 15);
    await figure(page, "vx").toBe(240);
    await figure(page, "y").toBeLessThan(0);
    await expect(field(page, "Gravity value")).toHaveValue("1230");
  });
}

test("a bound Ctrl does not take over from a paused run", async ({ page }) => {
  await storeKeys(page, { dash: ["ControlLeft"] });
  await start(page);
  await page.keyboard.press("p");
  await page.keyboard.press("Control");
  await advance(page, 2);
  await expect(button(page, "Play")).toBeVisible();
});

test("a used key is swapped, Meta is refused, and both are said", async ({ page }) => {
  await start(page);
  await rebind(page, "Dash, first key", "c");
  await expect(keyButton(page, "Dash, first key: C")).toBeVisible();
  await expect(page.getByText("C was the key for Lift, which now has X.")).toBeVisible();
  await rebind(page, "Dash, second key", "f");
  await expect(page.getByRole("alert")).toContainText("Fire a missile, which now has no key.");
  await rebind(page, "Jump, first key", "z");
  await expect(keyButton(page, "Jump, second key: Space")).toBeVisible();
  await rebind(page, "Jump, first key", "Meta");
  await expect(page.getByText("belongs to the system")).toBeVisible();
  await expect(keyButton(page, "Jump, first key: Z")).toBeVisible();
});

test("a number field takes what was typed, and lets a letter or a held arrow play", async ({ page }) => {
  await start(page);
  const gravity = field(page, "Gravity value");
  for (const [value, presses, speed] of [
    ["900", ["a"], -240],
    ["1e3", ["ArrowRight", "ArrowRight"], 240],
  ]) {
    await gravity.selectText();
    await page.keyboard.type(value);
    await page.keyboard.press("ArrowLeft");
    await expect(gravity).toBeFocused();
    for (const key of presses) await page.keyboard.down(key);
    await advance(page, 30);
    await figure(page, "vx").toBe(speed);
    await expect(gravity).toHaveValue(String(Number(value)));
    await page.keyboard.up(presses[0]);
  }
});

test("in a lesson, Space jumps after a click on Break it, and presses it after Tab", async ({ page }) => {
  await page.goto("lessons/ground/");
  const bench = page.locator(".bench").first();
  const isTaken = async () => {
    await page.evaluate(() =>
      addEventListener("keydown", (event) => (window.taken = event.defaultPrevented)),
    );
    await page.keyboard.press("Space");
    return page.evaluate(() => window.taken);
  };
  await button(bench, "Break it").click();
  expect(await isTaken()).toBe(true);
  await button(bench, "Step").click();
  await expect(bench.locator(".core .log")).toContainText("jump");
  await button(bench, "Break it").focus();
  expect(await isTaken()).toBe(false);
  await expect(button(bench, "Break it")).toBeFocused();
});

test("one plain jump gets out of the wedge in Slopes", async ({ page }) => {
  const slopes = JSON.parse(readFileSync("scenes/slopes.json", "utf8"));
  await start(page, { ...slopes, level: { ...slopes.level, spawn: [1376, 256] } });
  await advance(page, 60);
  await figure(page, "y").toBeGreaterThan(280);
  for (const key of ["Space", "d"]) await page.keyboard.down(key);
  await advance(page, 60);
  await figure(page, "x").toBeGreaterThan(1440);
});
