import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import {
  advance,
  button,
  canvas,
  expect,
  field,
  figure,
  painted,
  plainScene,
  runByCommandLine,
  savedScene,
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
const region = (page, name) => page.getByRole("region", { name });
const settled = (page) => expect(verdict(page)).toHaveAttribute("aria-busy", "false", { timeout: 60_000 });

/** The events of the run that is on the timeline, as the command line plays it. */
async function eventsOfRun(page) {
  return runByCommandLine(await savedScene(page)).flatMap(({ events }) => events ?? []);
}

async function open(page, changes = {}) {
  await start(page, plainScene({ version: 2, level: { ...level, ...changes } }));
  await tab(page, "Reach").click();
}

test("nothing of the search is fetched until its tab is opened", async ({ page }) => {
  await visit(page);
  expect(page.workers()).toHaveLength(0);
  await tab(page, "Reach").click();
  await expect(verdict(page)).toContainText("Reachable");
  await expect.poll(() => page.workers().length).toBe(2);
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
  await expect(region(page, "How hard")).toContainText(
    "The route to the surface from (-260, 130) to (-150, 130)",
  );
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

test("solving shows its progress and its answer so far, from a pool that ends with it", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await open(page);
  await settled(page);
  const captions = await page.evaluateHandle(() => {
    const seen = [];
    const panel = document.querySelector(".reach");
    const note = () =>
      seen.push(panel.querySelector("progress") && panel.querySelector(".slider .help").textContent);
    new MutationObserver(note).observe(panel, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  await page.getByLabel("Solve for").selectOption("jump_power");
  await expect(page.getByText("The goal is reached from 537 up.")).toBeVisible();
  expect(await captions.jsonValue()).toContainEqual(
    expect.stringMatching(/^Solving: \d+ of \d+ values tried. So far the goal is reached from \d+ up.$/),
  );
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(page.workers()).toHaveLength(2 + 3);
  await page.getByLabel("Solve for").selectOption("");
  await expect.poll(() => page.workers().length).toBe(2);
});

test("the results do not depend on the way that a slider took", async ({ page }) => {
  await open(page);
  const resultsAfter = async (...powers) => {
    await tab(page, "Tune").click();
    for (const power of powers) await field(page, "Jump power value").fill(String(power));
    await tab(page, "Reach").click();
    await settled(page);
    await button(page, "Watch the route").click();
    return [await region(page, "How hard").textContent(), (await savedScene(page)).inputs];
  };
  const fromAbove = await resultsAfter(900, 700);
  expect(await resultsAfter(545)).not.toEqual(fromAbove);
  expect(await resultsAfter(300, 700)).toEqual(fromAbove);
});

test("pick-ups and goals are counted, and a click shows a route or the nearest miss", async ({ page }) => {
  const more = [
    { kind: "pickup", rect: [-100, -60, 16, 16] },
    { kind: "pickup", rect: [-100, -200, 16, 16] },
    { kind: "goal", rect: [40, -40, 16, 40], name: "shrine", needs: { coin: 2 } },
  ];
  await open(page, { blocks: [...level.blocks, ...more], launchers: [] });
  await settled(page);
  await expect(region(page, "Goals and pick-ups").locator("summary")).toHaveText([
    "Goals 1 of 2",
    "coin 1 of 2",
  ]);
  await expect(region(page, "How hard")).toContainText("The route to the goal at (215, -100).");

  await page.getByText("coin 1 of 2").click();
  await page.getByRole("button", { name: "coin at (-92, -52) reached" }).click();
  await expect(region(page, "How hard")).toContainText("The route to the coin at (-92, -52).");
  expect(await eventsOfRun(page)).toContainEqual(expect.objectContaining({ type: "pickup", id: 4 }));
  expect((await new AxeBuilder({ page }).include(".sidebar").analyze()).violations).toEqual([]);

  // The highest mark on the canvas is the ring around the high coin.
  const [box, marks] = [await canvas(page).boundingBox(), await painted(page, "bad")];
  await page.mouse.click(box.x + marks.left + 12, box.y + marks.top + 12);
  await expect(region(page, "How hard")).toContainText(
    /The nearest miss of the coin at \(-92, -192\), [\d.]+ px away/,
  );
});

for (const [name, goals] of [
  ["vault", ["exit", "treasure"]],
  ["ice-works", []],
]) {
  test(`everything in ${name} is reached, and its watched routes win`, async ({ page }) => {
    const scene = JSON.parse(readFileSync(`scenes/${name}.json`, "utf8"));
    await start(page, scene);
    await tab(page, "Reach").click();
    await settled(page);
    for (const group of await region(page, "Goals and pick-ups").locator("summary").all())
      await expect(group).toHaveText(/ (\d+) of \1$/);

    await button(page, "Watch the route").click();
    expect(await eventsOfRun(page)).toContainEqual(expect.objectContaining({ type: "goal" }));
    await page.getByText(/^Goals \d/).click();
    for (const goal of goals) {
      await page.getByRole("button", { name: goal }).click();
      await expect(region(page, "How hard")).toContainText(`The route to the goal “${goal}”.`);
      const id = scene.level.blocks.findIndex((block) => block.name === goal);
      expect(await eventsOfRun(page)).toContainEqual(expect.objectContaining({ type: "goal", id }));
    }
  });
}

test("missile resistance has an answer of its own, which follows its slider", async ({ page }) => {
  await open(page, {
    bounds: [-260, -300, 700, 460],
    blocks: [solid(-150, 0, 450, 16), solid(300, -300, 16, 316), { kind: "goal", rect: [280, -28, 16, 28] }],
    launchers: [{ at: [200, -14], heading: 180, every: 5 }],
  });
  const fire = region(page, "Under fire");
  // A hit slides the body 600² / (2 × 1800) = 100 px, and it falls 8 px past the edge: 92 px on the left.
  await expect(fire).toContainText("from 1 stretch of ground, 92 px in all");
  await expect(fire).toContainText(/the route takes a hit at .* and misses the goal/);
  const marked = await painted(page, "missile");

  await field(page, "Missile resistance value").fill("900");
  await expect(fire).toContainText("192 px in all");
  expect(marked.left).toBeLessThan((await painted(page, "hero")).left);
  await field(page, "Missile resistance value").fill("1000000");
  await expect(fire).toContainText("No single hit throws a standing player to their death.");
  await expect(fire).toContainText("The route still wins with the launchers firing, in spite of a hit");
  await tab(page, "Tune").click();
  await expect(page.getByText("No single hit throws")).toBeAttached();
});

test("a route that still wins is never overruled by a map that finds none", async ({ page }) => {
  // To make the whole search miss the route, it is given a weak jump unless it comes with a proof.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const question = message.path?.[0] === "ask" && message.argumentList[0].value;
      if (question && !question.proof && question.tuning.includes('"jump_power":610'))
        question.tuning = question.tuning.replace('"jump_power":610', '"jump_power":100');
      return post.call(this, message, ...rest);
    };
  });
  await open(page);
  await settled(page);
  await tab(page, "Tune").click();
  await field(page, "Jump power value").fill("610");
  await tab(page, "Reach").click();
  await settled(page);
  await expect(verdict(page)).toContainText("Reachable");
  await expect(counted(page, "reached")).toHaveText("3");
});
