import AxeBuilder from "@axe-core/playwright";

import { cutFunction } from "../scripts/lessons.mjs";
import { button, expect, field, slider, tab, test } from "./page";

/** Each experiment of each page, with the fault that "Break it" brings out. */
const LESSONS = {
  gravity: {
    steady: "Fell in 0.74 s, not 1.75 s",
    faster: "Fell in 0.10 s, not 0.24 s",
    floor: "Last seen 37.0 px above the floor",
    freeze: "Frozen at the start",
  },
  jumping: {
    "two-jumps": "One press gave another jump",
    overlap: "Passed through a platform",
    mend: "“Landed” in mid-air",
  },
  ground: {
    seam: "The jump was lost",
    walls: "Jumped off the ceiling",
    footing: "Jumped off a block without footing",
  },
  "one-way": { pop: "Popped up onto the block", "fall-through": "Fell through the block" },
  missiles: {
    aim: "Hops to and fro over the target",
    hit: "Hops to and fro over the target",
    thrust: "Flies faster than 240 px/s",
    orbit: "Orbits the target",
  },
};
const PAGES = ["", ...Object.keys(LESSONS).map((lesson) => `${lesson}/`)];

async function open(page, lesson, experiment) {
  await page.goto(`lessons/${lesson}/`);
  const bench = page.locator(`#${experiment} .bench`);
  await bench.scrollIntoViewIfNeeded();
  return bench;
}

const frame = (bench) => slider(bench, "Frame");
const variable = (bench, name) => bench.locator(`.core dt:text-is("${name}") + dd`);
const picture = (canvas) => canvas.evaluate((element) => element.toDataURL());

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function tabTo(page, locator) {
  await locator.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    if (await locator.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab does not reach ${locator}`);
}

test.use({ reducedMotion: "reduce" });

for (const [lesson, experiments] of Object.entries(LESSONS)) {
  test(`${lesson}: "Break it" breaks the usual method and not the core`, async ({ page }) => {
    await page.goto(`lessons/${lesson}/`);
    await expect(page.locator(".bench")).toHaveCount(Object.keys(experiments).length);
    for (const [name, fault] of Object.entries(experiments)) {
      const section = page.locator(`#${name}`);
      await expect(section.getByRole("slider").last()).toHaveAccessibleName(
        await section.locator(".slider label").last().innerText(),
      );
      await expect(section.locator(".formula").first()).toBeVisible();
      await expect(section.locator("pre")).toContainText("pub fn ");
      await expect(section.locator(".verdict button")).toHaveCount(0);

      await button(section, "Break it").click();
      await section.locator(".usual").getByRole("button", { name: fault }).click();
      await expect(section.locator(".core .verdict")).toHaveText("No fault in this run");
      const canvas = section.locator(".usual canvas").first();
      const atFault = await picture(canvas);

      await button(section, "Reset").click();
      await expect(section.locator(".verdict button")).toHaveCount(0);
      await expect.poll(() => picture(canvas)).not.toBe(atFault);
    }
  });

  test(`${lesson}: opens in the playground`, async ({ page }) => {
    const bench = await open(page, lesson, Object.keys(experiments)[0]);

    await button(bench, "Open in playground").click();
    await tab(page, "Tune").waitFor();
    // The playground takes the scene out of its address only once it has opened it.
    await expect(page).toHaveURL("./");
    const gravity = { gravity: "100000", missiles: "0" }[lesson] ?? "1000";
    await expect(field(page, "Gravity value")).toHaveValue(gravity);
  });
}

test("it steps a frame at a time, and a slider redraws the frame that is shown", async ({ page }) => {
  const bench = await open(page, "gravity", "faster");
  const fallen = bench.locator('dt:text-is("Fallen") + dd');
  for (const name of ["Step", "Step", "Step", "Step back"]) await button(bench, name).click();
  await expect(fallen).toHaveText(["9.0 px", "6.0 px"]);
  await slider(bench, "Gain").fill("6");
  await expect(fallen).toHaveText(["18.0 px", "12.0 px"]);

  await field(bench, "Frame rate value").fill("5");
  await page.keyboard.press("Enter");
  await expect(bench.getByRole("alert")).toHaveText("Frame rate: must be a whole number from 10 to 240");
  await expect(fallen).toHaveText(["18.0 px", "12.0 px"]);
});

test("the log and the set follow the feet over a seam", async ({ page }) => {
  const bench = await open(page, "ground", "seam");
  await button(bench, "Break it").click();
  await frame(bench).fill("30");
  await expect(variable(bench, "Set")).toHaveText("{0, 1}");
  await frame(bench).fill("35");
  await expect(bench.locator(".usual .log li")).toHaveText(["35 end 0", "28 begin 1", "0 begin 0"]);
  await expect(bench.locator('dt:text-is("May jump") + dd')).toHaveText(["no", "yes"]);
});

test("holding the pointer lifts the ball through the block, and it lands on top", async ({ page }) => {
  const bench = await open(page, "one-way", "pop");
  await bench.getByRole("combobox").selectOption("1");
  await bench.locator("canvas").first().hover();
  await page.mouse.down();
  await expect(variable(bench, "Block")).toHaveText("solid");
  await page.mouse.up();
  await expect(bench.locator(".held")).toHaveCount(0);
  await expect(variable(bench, "Feet")).toHaveText("0 px above", { timeout: 30_000 });
});

test("a dragged target redraws a paused flight, and is chased in a playing one", async ({ page }) => {
  const bench = await open(page, "missiles", "aim");
  const [canvas, target] = [bench.locator("canvas").first(), bench.locator(".target").first()];
  await target.dragTo(canvas, { force: true });
  await expect(variable(bench, "Target − position")).toHaveText("(130.0, −90.0)");

  await button(bench, "Play").click();
  await target.dragTo(canvas, { force: true, targetPosition: { x: 30, y: 30 } });
  await expect(variable(bench, "Unit vector")).toHaveText(/^\(−/);
  await expect(field(bench, "Target x value")).toHaveValue("170");
});

test("the keyboard alone reaches a lesson, breaks it, steps it and plays it", async ({ page }) => {
  await page.goto("lessons/");
  await tabTo(page, page.getByRole("link", { name: "Ground", exact: true }));
  await page.keyboard.press("Enter");
  const bench = page.locator("#seam .bench");
  await tabTo(page, button(bench, "Break it"));
  await page.keyboard.press("Space");
  await expect(frame(bench)).toHaveValue("75");
  for (const key of [".", ".", ","]) await page.keyboard.press(key);
  await expect(frame(bench)).toHaveValue("76");

  await page.keyboard.press("r");
  await page.keyboard.press("ArrowUp");
  await expect(bench.locator(".core .log")).toContainText("1 jump");
  await page.keyboard.press("p");
  await tabTo(page, slider(bench, "Blocks"));
  await page.keyboard.press("ArrowRight");
  await expect(field(bench, "Blocks value")).toHaveValue("4");
  await expect(button(bench, "Play")).toBeVisible();
});

test("the arrow keys move the target", async ({ page }) => {
  const bench = await open(page, "missiles", "aim");
  await tabTo(page, bench.locator(".target").first());
  for (const key of ["ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  await expect(variable(bench, "Target − position")).toHaveText("(170.0, −130.0)");
});

test("an experiment plays by itself only in view, and not with reduced motion", async ({ page }) => {
  const bench = await open(page, "gravity", "steady");
  await expect(button(bench, "Play")).toBeVisible();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await expect(frame(bench)).not.toHaveValue("0");
  await expect(frame(page.locator("#freeze"))).toHaveValue("0");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} scheme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const path of PAGES) {
      await page.goto(`lessons/${path}`);
      await page.locator("canvas").first().waitFor();
      for (const each of await button(page, "Break it").all()) await each.click();
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.map(({ id, nodes }) => `${path} ${id}: ${nodes[0].html}`)).toEqual([]);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("every page fits, with an experiment's lanes on one screen", async ({ page }) => {
    for (const path of PAGES) {
      await page.goto(`lessons/${path}`);
      await page.locator("canvas").first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
      for (const lanes of await page.locator(".lanes").all())
        expect((await lanes.boundingBox()).height, path).toBeLessThan(740);
    }
  });

  test("a tap jumps, and a finger drags the target", async ({ page }) => {
    let bench = await open(page, "ground", "seam");
    await button(bench, "Jump").tap();
    await expect(bench.locator(".core .log")).toContainText("1 jump");

    bench = await open(page, "missiles", "aim");
    const touch = await page.context().newCDPSession(page);
    const [from, to] = [
      await middleOf(bench.locator(".target").first()),
      await middleOf(bench.locator("canvas").first()),
    ];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(variable(bench, "Target − position")).toHaveText("(130.0, −90.0)");
  });
});

test("the playground links to the lessons from a 300 px header, and loads nothing of them", async ({
  page,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setViewportSize({ width: 800, height: 400 });
  await page.goto("./", { waitUntil: "networkidle" });
  const [header, link] = [page.locator(".sidebar > header"), page.getByRole("link", { name: "Lessons" })];
  await link.waitFor();
  expect(requests.filter((url) => url.includes("lessons"))).toEqual([]);
  const [whole, share] = [await header.boundingBox(), await button(header, "Share").boundingBox()];
  expect(whole.width).toBeLessThanOrEqual(300);
  expect(whole.height).toBeLessThan(2 * share.height);
  expect(share.x + share.width).toBeLessThan(800);

  await link.click();
  await expect(page.locator(".contents canvas")).toHaveCount(6);
});

test("code is cut whole from the source, and a missing function stops the build", () => {
  const file = "crates/lessons/src/gravity/usual.rs";
  expect(cutFunction(file, "return_to_start")).toMatch(/^\/\/\/ Called after.*\n {4}is_past\n}$/s);
  expect(() => cutFunction(file, "fall")).toThrow(`the function fall, which is not in ${file}`);
});
