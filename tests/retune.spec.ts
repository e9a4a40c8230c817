// Rewinding, retuning, comparing, and the handles on the canvas.

import {
  advance,
  button,
  downloaded,
  drag,
  expect,
  field,
  figure,
  painted,
  plainScene,
  runByCommandLine,
  savedScene,
  shown,
  slider,
  start,
  tab,
  test,
  visit,
} from "./page";

test.use({ stepped: true });

const ONE_JUMP = plainScene({
  inputs: [
    { ticks: 5, hold: [] },
    { ticks: 50, hold: ["right", "jump"] },
  ],
});

async function startPaused(page, scene = ONE_JUMP) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await start(page, scene);
}

test("the page opens on a recorded run, and a game key takes over from the start", async ({ page }) => {
  await visit(page);
  await button(page, "Overlay").click();
  await expect(page.getByText("Drag a slider to redraw this run")).toBeVisible();
  await figure(page, "x").toBeGreaterThan(300);
  await page.keyboard.down("a");
  await figure(page, "x").toBe(10);
  expect((await savedScene(page)).inputs.flatMap(({ hold }) => hold)).toEqual(["left"]);
});

test("a slider redraws the trail in the same frame", async ({ page }) => {
  await startPaused(page);
  const trailAfterOneFrame = async () => {
    await page.evaluate(() => window.refresh(60, 1));
    const { top, bottom } = await painted(page, "hero");
    return bottom - top;
  };
  const before = await trailAfterOneFrame();
  await slider(page, "Gravity").fill("900");
  expect((await trailAfterOneFrame()) / before).toBeCloseTo(2, 0);
});

test("scrubbing shows any tick, retuned, and play resumes from it", async ({ page }) => {
  await startPaused(page);
  await slider(page, "Timeline").fill("25");
  await figure(page, "y").toBe(-100);
  await slider(page, "Jump power").fill("900");
  await figure(page, "y").toBe(-200);
  await page.keyboard.down("a");
  await figure(page, "y").toBe(0);
  const { inputs } = await savedScene(page);
  expect(inputs.slice(1).map(({ hold }) => hold)).toEqual([["right", "jump"], ["left"]]);
  expect(inputs[1].ticks).toBe(20);
});

test("each jump can be retuned from its own take-off", async ({ page }) => {
  const jump = [
    { ticks: 45, hold: ["right", "jump"] },
    { ticks: 5, hold: ["right"] },
  ];
  await startPaused(page, plainScene({ inputs: [...jump, ...jump] }));
  await slider(page, "Timeline").fill("50");
  await slider(page, "Gravity").fill("900");
  await figure(page, "y").toBeLessThan(-100);
  await page.getByLabel("Stretch to retune").selectOption("Each jump");
  await figure(page, "y").toBe(0);
});

test("a run with slider moves and edits gives the same states in the command line and the CSV", async ({
  page,
}) => {
  await start(page, plainScene({ level: { launchers: [{ at: [150, -150], every: 0.4 }] } }));
  await page.keyboard.down("d");
  await page.keyboard.press("Space");
  await slider(page, "Gravity").fill("700");
  await page.keyboard.press("f");
  await figure(page, "x").toBeGreaterThan(150);
  await page.keyboard.up("d");
  await tab(page, "Level").click();
  await button(page, "Solid").click();
  await button(page, "Place in view").click();
  await button(page, "Step").click();

  const scene = await savedScene(page);
  expect(scene.tuning.gravity).toBe(700);
  const lines = runByCommandLine(scene);
  for (const tick of [lines.length - 1, Math.floor(lines.length / 2), 3]) {
    await slider(page, "Timeline").fill(String(tick));
    for (const name of ["x", "y"]) await figure(page, name).toBeCloseTo(lines[tick][name], 1);
  }
  await tab(page, "Scenes").click();
  const rows = (await downloaded(page, () => button(page, "Save trace as CSV").click())).trim().split("\r\n");
  expect(rows.slice(1).map((row) => Number(row.split(",")[2]))).toEqual(lines.map(({ x }) => x));
});

test("a pinned tuning has a trail and a ghost, and the differences are listed", async ({ page }) => {
  await startPaused(page);
  await button(page, "Overlay").click();
  await button(page, "Pin as A to compare").click();
  await slider(page, "Jump power").fill("300");
  await expect(page.getByRole("row", { name: "Jump power" })).toHaveText("Jump power600300");
  const [a, b] = [await painted(page, "ghost"), await painted(page, "hero")];
  expect(a.top).toBeLessThan(b.top - 40);
  await button(page, "Swap A and B").click();
  await expect(page.getByRole("row", { name: "Jump power" })).toHaveText("Jump power300600");
  await button(page, "Undo").click();
  await expect(page.getByRole("row", { name: "Jump power" })).toHaveText("Jump power600300");
  await page.getByLabel("Preset").selectOption("heavy");
  await expect(page.getByRole("row", { name: /^Jump power/ })).toHaveText("Jump power600700");
  expect((await savedScene(page)).inputs).toEqual(ONE_JUMP.inputs);
});

test("dragging the arc's apex and landing sets the parameters", async ({ page }) => {
  await startPaused(page, plainScene());
  await page.keyboard.press("p");
  await button(page, "Overlay").click();
  const hero = await painted(page, "hero");
  const zoom = (hero.bottom - hero.top + 1) / 32;
  const at = (x, y) => [hero.middle[0] + x * zoom, hero.bottom + y * zoom];
  await button(page, "Jump arc").click();
  const measured = async (index) =>
    Number.parseFloat(await page.locator(".readouts dd").nth(index).textContent());

  await drag(page, at(160, 0), at(130, 0));
  expect(Math.abs((await measured(2)) - 130)).toBeLessThan(5);
  await drag(page, at(80, -100), at(60, -150));
  expect(Math.abs((await measured(0)) - 150)).toBeLessThan(6);
  await button(page, "Undo").click();
  await expect(field(page, "Gravity value")).toHaveValue("1800");
});

test("the ruler shows the reach from where it is dropped", async ({ page }) => {
  await start(page);
  await button(page, "Overlay").click();
  const hero = await painted(page, "hero");
  await button(page, "Jump ruler").click();
  const before = await painted(page, "ghost");
  await drag(page, [hero.middle[0], hero.bottom], [hero.middle[0] - 100, hero.bottom - 50]);
  const after = await painted(page, "ghost");
  expect([after.left - before.left, after.top - before.top]).toEqual([
    expect.closeTo(-100, -1),
    expect.closeTo(-50, -1),
  ]);
  await slider(page, "Jump power").fill("750");
  expect((await painted(page, "ghost")).top).toBeLessThan(after.top - 40);
});

test("the plots scrub the timeline", async ({ page }) => {
  await startPaused(page);
  await button(page, "Plots").click();
  await advance(page, 1);
  await page.getByRole("img", { name: "Height against time" }).click();
  await expect(shown(page, "tick")).toHaveText(/^2[78]$/);
});

test("the arc's apex snaps to a pixel and a hundredth of a second, and holds still on a run that is shown off", async ({
  page,
}) => {
  await start(page, ONE_JUMP);
  await button(page, "Overlay").click();
  const hero = await painted(page, "hero");
  await button(page, "Jump arc").click();
  await advance(page, 1);
  const arc = await painted(page, "text");
  await advance(page, 50);
  expect(await painted(page, "text")).toEqual(arc);
  await drag(page, [arc.middle[0], hero.top], [arc.middle[0] - 13, hero.top - 37]);
  await page.getByText("Jump", { exact: true }).click();
  await expect(field(page, "Jump height value")).toHaveValue(/^1[1-9]\d$/);
  await expect(field(page, "Time to apex value")).toHaveValue(/^0\.\d\d?$/);
});
