import AxeBuilder from "@axe-core/playwright";
import {
  advance,
  button,
  canvas,
  expect,
  field,
  figure,
  plainScene,
  slider,
  start,
  tab,
  test,
  visit,
} from "./page";

test.use({ stepped: true });

const solid = (...rect) => ({ kind: "solid", rect });

/** A ledge that a plain jump just clears, a pit that it cannot leave, and a launcher in the way. */
const level = {
  spawn: [0, 0],
  bounds: [-260, -300, 520, 460],
  blocks: [
    solid(-150, 0, 250, 160),
    solid(100, -80, 160, 240),
    solid(-260, 130, 110, 30),
    { kind: "goal", rect: [200, -120, 30, 40] },
  ],
  launchers: [{ at: [60, -40], heading: 180, every: 0.2 }],
};

const verdict = (page) => page.getByRole("region", { name: "Verdict" });
const counted = (page, kind) => page.locator(`.legend [data-kind=${kind}] dd`);

async function open(page, changes = {}) {
  await start(page, plainScene({ level: { ...level, ...changes } }));
  await tab(page, "Reach").click();
}

test("nothing of the search is fetched until its tab is opened", async ({ page }) => {
  await visit(page);
  expect(page.workers()).toHaveLength(0);
  await tab(page, "Reach").click();
  await expect(verdict(page)).toContainText("Reachable");
  expect(page.workers()).toHaveLength(1);
  await page.getByLabel("Search as I work").uncheck();
  await expect.poll(() => page.workers().length).toBe(0);
});

test("it counts surfaces and traps, and lists what it left out", async ({ page }) => {
  await open(page);
  await expect(counted(page, "trap")).toHaveText("1");
  await expect(counted(page, "reached")).toHaveText("3");
  await expect(page.getByText("1 launcher and its missiles")).toBeVisible();
  expect((await new AxeBuilder({ page }).include(".sidebar").analyze()).violations).toEqual([]);
});

test("a weaker jump, set on another tab, loses the ledge and the goal", async ({ page }) => {
  await open(page);
  await tab(page, "Tune").click();
  await field(page, "Jump power value").fill("500");
  await tab(page, "Reach").click();
  await expect(verdict(page)).toContainText(/No route found.*1 tick.*nearest miss is \d/);
  await expect(counted(page, "lost")).toHaveText("1");
  await button(page, "Undo").click();
  await expect(verdict(page)).toContainText("Reachable");
  await expect(counted(page, "lost")).toHaveText("0");
});

test("the route reaches the goal on the timeline in spite of the launcher", async ({ page }) => {
  await open(page);
  await expect(counted(page, "reached")).toHaveText("3");
  await button(page, "Watch the route").click();
  await expect(page.getByRole("row", { name: /jump/ })).toHaveCount(1);
  await slider(page, "Timeline").press("End");
  await figure(page, "x").toBeGreaterThan(192);
  await figure(page, "y").toBeLessThanOrEqual(-80);
});

test("a click on a surface gives a route to it", async ({ page }) => {
  await open(page, { launchers: [] });
  await expect(counted(page, "trap")).toHaveText("1");
  await advance(page, 1);
  // The level is narrower than the view, so it is centred. The pointer looks up from below for the pit's floor.
  const box = await canvas(page).boundingBox();
  const x = box.x + box.width / 2 - (200 * box.height) / 520 / (32 / 28);
  for (
    let y = box.y + box.height - 2;
    (await canvas(page).evaluate(({ style }) => style.cursor)) !== "pointer";
    y -= 6
  ) {
    expect(y).toBeGreaterThan(box.y);
    await page.mouse.move(x, y);
  }
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByText("Drag a slider to redraw this run.")).toBeVisible();
  await slider(page, "Timeline").press("End");
  await figure(page, "y").toBe(130);
  await figure(page, "x").toBeCloseTo(-200, -1.2);
});

test("solving marks the slider, on both tabs", async ({ page }) => {
  await open(page);
  await page.getByLabel("Solve for").selectOption("jump_power");
  // A jump of 537 px/s is 80.1 px high.
  await expect(page.getByText("The goal is reached from 537 up.")).toBeVisible();
  await tab(page, "Tune").click();
  await expect(page.locator(".bands i")).toHaveCount(2);
  await field(page, "Gravity value").fill("900");
  await expect(page.getByText("The goal is reached from 380 up.")).toBeVisible();
});

test("a level without a goal is shaded, and says what it lacks", async ({ page }) => {
  await open(page, { blocks: level.blocks.slice(0, 3) });
  await expect(verdict(page)).toContainText("Add a goal");
  await expect(counted(page, "reached")).toHaveText("3");
  await expect(page.getByLabel("Solve for")).toBeDisabled();
});
