// The level editor, and undo across level and tuning.

import {
  button,
  drag,
  expect,
  FLOOR,
  field,
  figure,
  painted,
  plainScene,
  savedScene,
  slider,
  start,
  tab,
  test,
} from "./page";

test.use({ stepped: true });

const levelOf = async (page) => (await savedScene(page)).level;

async function startEditing(page, scene = plainScene()) {
  await start(page, scene);
  await tab(page, "Level").click();
  await expect(button(page, "Play")).toBeVisible();
}

test("each kind of block is drawn on the grid", async ({ page }) => {
  await startEditing(page);
  const kinds = {
    Solid: "solid",
    "One-way": "one_way",
    Hazard: "hazard",
    Spring: "spring",
    Ladder: "ladder",
    Goal: "goal",
  };
  for (const [index, name] of Object.keys(kinds).entries()) {
    await button(page, name).click();
    await drag(page, [200 + 100 * index, 150], [270 + 100 * index, 203]);
  }
  const drawn = (await levelOf(page)).blocks.slice(1);
  expect(drawn.map(({ kind }) => kind)).toEqual(Object.values(kinds));
  expect(drawn.flatMap(({ rect }) => rect).filter((value) => value % 16 !== 0)).toEqual([]);
});

test("a block is moved, resized, given a path and deleted, and each step can be undone", async ({ page }) => {
  const ladder = { kind: "ladder", rect: [96, -192, 64, 64] };
  await startEditing(page, plainScene({ level: { blocks: [FLOOR, ladder] } }));
  const box = await painted(page, "ladder");
  const size = box.right - box.left;
  await drag(page, box.middle, [box.middle[0] - size, box.middle[1]]);
  await drag(page, [box.left, box.bottom], [box.left + size / 2, box.bottom + size / 4]);
  await button(page, "Add a path").click();
  expect((await levelOf(page)).blocks[1]).toEqual({
    ...ladder,
    rect: [32, -192, 96, 80],
    path: { by: [[128, 0]], speed: 80 },
  });
  await page.keyboard.press("Delete");
  expect((await levelOf(page)).blocks).toEqual([FLOOR]);

  await tab(page, "Tune").click();
  await slider(page, "Gravity").fill("500");
  for (let step = 0; step < 5; step++) await page.keyboard.press("Control+z");
  expect(await savedScene(page)).toMatchObject({
    tuning: { gravity: 1800 },
    level: { blocks: [FLOOR, ladder] },
  });
  for (let step = 0; step < 5; step++) await page.keyboard.press("Control+Shift+z");
  expect(await savedScene(page)).toMatchObject({ tuning: { gravity: 500 }, level: { blocks: [FLOOR] } });
});

test("slopes, launchers, dummies and the spawn are placed", async ({ page }) => {
  await startEditing(page);
  await page.getByLabel("Draw as slope").check();
  await drag(page, [200, 300], [300, 200]);
  for (const [index, name] of ["Launcher", "Dummy", "Spawn"].entries()) {
    await button(page, name).click();
    await page.mouse.click(600 + 60 * index, 200);
  }
  const { blocks, launchers, dummies, spawn } = await levelOf(page);
  const [low, high] = blocks[1].polygon;
  expect([high[0] > low[0], high[1] < low[1], launchers.length, dummies.length]).toEqual([true, true, 1, 1]);
  expect(spawn[0]).toBeGreaterThan(dummies[0].at[0]);
});

test("moving a block re-simulates the run, and a bad value is refused", async ({ page }) => {
  const wall = { kind: "solid", rect: [400, -100, 16, 100] };
  await startEditing(
    page,
    plainScene({ level: { blocks: [FLOOR, wall] }, inputs: [{ ticks: 60, hold: ["right"] }] }),
  );
  await slider(page, "Timeline").fill("60");
  await figure(page, "x").toBe(240);
  await button(page, "Previous").click();
  await field(page, "Left").fill("108");
  await figure(page, "x").toBe(100);
  await field(page, "Width").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("width and height must be above 0");
  expect((await levelOf(page)).blocks[1].rect).toEqual([108, -100, 16, 100]);
});

test("the view pans and zooms", async ({ page }) => {
  await startEditing(page);
  const before = await painted(page, "hero");
  await drag(page, [300, 150], [400, 200]);
  const panned = await painted(page, "hero");
  expect(panned.left - before.left).toBeCloseTo(100, -1);
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await painted(page, "hero")).bottom).toBeGreaterThan(panned.bottom + 50);
});

test("a block keeps nothing unseen when its kind changes", async ({ page }) => {
  await startEditing(page, plainScene({ level: { blocks: [{ ...FLOOR, ground: false }] } }));
  await button(page, "Previous").click();
  await page.getByLabel("Kind").selectOption("one_way");
  expect((await levelOf(page)).blocks).toEqual([{ ...FLOOR, kind: "one_way" }]);
});
