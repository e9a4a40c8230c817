import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";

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
const field = (page, name) => page.getByRole("spinbutton", { name: `${name} value`, exact: true });

async function open(page, changes = {}) {
  const scene = { version: 1, preset: "plain", level, ...changes };
  await page.getByRole("tab", { name: "Scenes" }).click();
  const file = {
    name: "level.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(scene)),
  };
  await page.getByLabel("Scene file").setInputFiles(file);
  await page.getByRole("tab", { name: "Reach" }).click();
}

/** Goes to the end of the run, and reads the overlay's figures. */
async function lastPlace(page) {
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  const [x, y] = await Promise.all(
    ["x", "y"].map((name) => page.locator(`[data-figure=${name}]`).innerText()),
  );
  return { x: Number(x), y: Number(y) };
}

test.beforeEach(({ page }) => page.goto("./"));

test("nothing of the search is fetched until its tab is opened", async ({ page }) => {
  await page.getByRole("tab", { name: "Tune" }).waitFor();
  expect(page.workers()).toHaveLength(0);
  await page.getByRole("tab", { name: "Reach" }).click();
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
  await page.getByRole("tab", { name: "Tune" }).click();
  await field(page, "Jump power").fill("500");
  await page.getByRole("tab", { name: "Reach" }).click();
  await expect(verdict(page)).toContainText(/No route found.*1 tick.*nearest miss is \d/);
  await expect(counted(page, "lost")).toHaveText("1");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(verdict(page)).toContainText("Reachable");
  await expect(counted(page, "lost")).toHaveText("0");
});

test("the route reaches the goal on the timeline in spite of the launcher", async ({ page }) => {
  await open(page);
  await expect(counted(page, "reached")).toHaveText("3");
  await page.getByRole("button", { name: "Overlay" }).click();
  await page.getByRole("button", { name: "Watch the route" }).click();
  await expect(page.getByRole("row", { name: /jump/ })).toHaveCount(1);
  const { x, y } = await lastPlace(page);
  expect(x).toBeGreaterThan(192);
  expect(y).toBeLessThanOrEqual(-80);
});

test("a click on a surface gives a route to it", async ({ page }) => {
  await open(page, { level: { ...level, launchers: [] } });
  await expect(counted(page, "trap")).toHaveText("1");
  await page.getByRole("button", { name: "Overlay" }).click();
  // The level is narrower than the view, so it is centred. The pointer looks up from below for the pit's floor.
  const canvas = page.getByRole("img", { name: /The level/ });
  const box = await canvas.boundingBox();
  const x = box.x + box.width / 2 - (200 * box.height) / 520 / (32 / 28);
  for (
    let y = box.y + box.height - 2;
    (await canvas.evaluate(({ style }) => style.cursor)) !== "pointer";
    y -= 6
  ) {
    expect(y).toBeGreaterThan(box.y);
    await page.mouse.move(x, y);
  }
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByText("Drag a slider to redraw this run.")).toBeVisible();
  const place = await lastPlace(page);
  expect(place.y).toBe(130);
  expect(Math.abs(place.x + 200)).toBeLessThan(8);
});

test("solving marks the slider, on both tabs", async ({ page }) => {
  await open(page);
  await page.getByLabel("Solve for").selectOption("jump_power");
  // A jump of 537 px/s is 80.1 px high.
  await expect(page.getByText("The goal is reached from 537 up.")).toBeVisible();
  await page.getByRole("tab", { name: "Tune" }).click();
  await expect(page.locator(".bands i")).toHaveCount(2);
  await field(page, "Gravity").fill("900");
  await expect(page.getByText("The goal is reached from 380 up.")).toBeVisible();
});

test("a level without a goal is shaded, and says what it lacks", async ({ page }) => {
  await open(page, { level: { ...level, blocks: level.blocks.slice(0, 3) } });
  await expect(verdict(page)).toContainText("Add a goal");
  await expect(counted(page, "reached")).toHaveText("3");
  await expect(page.getByLabel("Solve for")).toBeDisabled();
});
