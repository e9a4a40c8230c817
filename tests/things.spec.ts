// Things that change: how they are edited, and how they look as a run is played and rewound.

import { readFileSync } from "node:fs";
import {
  advance,
  button,
  canvas,
  drag,
  expect,
  FLOOR,
  field,
  figure,
  hold,
  painted,
  plainScene,
  savedScene,
  shown,
  slider,
  start,
  tab,
  test,
} from "./page";

test.use({ stepped: true });

const withThings = (blocks, rest = {}) =>
  plainScene({ version: 2, level: { blocks: [FLOOR, ...blocks] }, ...rest });
const blocksOf = async (page) => (await savedScene(page)).level.blocks.slice(1);
/** An outline or a trail's mark may have the colour too, but fills no area. */
const isPainted = async (page, colour) => (await coverage(page, colour)) > 100;

/** How many of the canvas's pixels have a colour of the theme. */
function coverage(page, colour) {
  return canvas(page).evaluate((element, colour) => {
    window.refresh(Infinity, 1);
    const wanted = Number.parseInt(getComputedStyle(element).getPropertyValue(`--${colour}`).slice(1), 16);
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    const pixels = new DataView(data.buffer);
    return data.filter((_, at) => at % 4 === 0 && pixels.getUint32(at) >>> 8 === wanted).length;
  }, colour);
}

async function startEditing(page, blocks = []) {
  await start(page, withThings(blocks));
  await tab(page, "Level").click();
  await expect(button(page, "Play")).toBeVisible();
}

test("a key and its door are made in the editor, played and rewound", async ({ page }) => {
  await startEditing(page);
  const { right, bottom } = await painted(page, "hero");
  await button(page, "Pick-up").click();
  await page.mouse.click(right + 80, bottom);
  await page.getByLabel("Item").pressSequentially("red_key ");
  await button(page, "Door").click();
  await page.mouse.click(right + 200, bottom);
  expect(await blocksOf(page)).toMatchObject([{ item: "red_key" }, { kind: "door", needs: { red_key: 1 } }]);

  await tab(page, "Tune").click();
  expect(await isPainted(page, "door")).toBe(true);
  await hold(page, "ArrowRight", 60);
  await figure(page, "x").toBe(240);
  await expect(shown(page, '"has red_key"')).toHaveText("1");
  expect(await isPainted(page, "door")).toBe(false);
  await slider(page, "Timeline").fill("1");
  await figure(page, "x").toBeLessThan(10);
  await expect(shown(page, '"has red_key"')).toHaveCount(0);
  await expect.poll(() => isPainted(page, "door")).toBe(true);
});

test("a floor's fields are typed, and go when it becomes a teleport, whose handle is dragged", async ({
  page,
}) => {
  await startEditing(page, [{ kind: "solid", rect: [64, -96, 32, 32] }]);
  await button(page, "Previous").click();
  await page.getByLabel("Name").fill("lift");
  await page.getByLabel("Crumbles").check();
  await field(page, "Belt speed").fill("-60");
  await button(page, "Add a path").click();
  await page.getByLabel("Time each leg").check();
  await page.getByLabel("Loops").check();
  const path = { by: [[128, 0]], speed: 80, loop: true, seconds: [1.6, 1.6] };
  const shared = { name: "lift", rect: [64, -96, 32, 32] };
  expect(await blocksOf(page)).toEqual([
    { ...shared, kind: "solid", belt: -60, crumble: { after: 0.4, back: 2 }, path },
  ]);

  await button(page, "Remove a stop").click();
  await page.getByLabel("Kind").selectOption("teleport");
  await page.getByLabel("Works on").selectOption("down");
  expect(await blocksOf(page)).toEqual([{ ...shared, kind: "teleport", to: [208, -64], button: "down" }]);
  const box = await painted(page, "ghost");
  const handle = [box.right - 6, box.bottom - 6];
  await drag(page, handle, [handle[0], handle[1] - 100]);
  const [{ to }] = await blocksOf(page);
  expect([to[0], to[1] < -100]).toEqual([208, true]);
});

test("a floor crumbles and comes back, and a checkpoint lights up", async ({ page }) => {
  const floor = { kind: "solid", rect: [-32, -64, 64, 16], crumble: { after: 0.2, back: 2 } };
  const scene = withThings([floor, { kind: "checkpoint", rect: [-16, -40, 80, 40] }]);
  await start(page, { ...scene, level: { ...scene.level, spawn: [0, -64] } });
  await button(page, "Restart").click();
  const looks = async () => [await isPainted(page, "crumble"), await isPainted(page, "checkpoint")];
  expect(await looks()).toEqual([true, false]);
  await advance(page, 70);
  expect(await looks()).toEqual([false, true]);
  await advance(page, 70);
  expect(await looks()).toEqual([true, true]);
  await slider(page, "Timeline").fill("2");
  await expect.poll(looks).toEqual([true, false]);
});

test("a crouching body is as low as the slider says", async ({ page }) => {
  await start(page, withThings([]));
  const height = async () => {
    const { top, bottom } = await painted(page, "hero");
    return bottom - top;
  };
  await page.getByText("Crouch and pull-up").click();
  await slider(page, "Crouch height").fill("16");
  await page.evaluate(() => document.activeElement.blur());
  const standing = await height();
  await page.keyboard.down("ArrowDown");
  await advance(page, 5);
  expect((await height()) / standing).toBeCloseTo(0.5, 0.8);
});

test("the vault is won in the page", async ({ page }) => {
  const [scene, inputs] = ["scenes", "tests/routes"].map((folder) =>
    JSON.parse(readFileSync(`${folder}/vault.json`, "utf8")),
  );
  await start(page, { ...scene, inputs });
  await slider(page, "Timeline").fill(String(inputs.reduce((sum, { ticks }) => sum + ticks, 0)));
  await figure(page, '"has coin"').toBe(12);
});
