// The playground and the lessons under a finger.

import {
  advance,
  button,
  canvas,
  expect,
  field,
  holdFrames,
  painted,
  slider,
  tab,
  test,
  visit,
} from "./page";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } });

/** Puts a finger on `target`, `share` of the way across it, and moves it by `[dx, dy]`. */
async function swipe(page, target, share, [dx, dy]) {
  const box = await target.boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (let step = 0; step <= 10; step++) {
    const point = {
      x: box.x + box.width * share + (dx * step) / 10,
      y: box.y + box.height / 2 + (dy * step) / 10,
    };
    await touch.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints: [point],
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** The names of the controls that are shown smaller than a fingertip. */
function smallControls(page) {
  return page
    .locator("button, select, summary, input:not([type=checkbox], [type=radio], [type=file])")
    .evaluateAll((controls) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
        .map((control) => control.ariaLabel ?? control.textContent),
    );
}

test("a scroll that starts on a slider leaves it alone, while a drag and a tap move it", async ({ page }) => {
  await visit(page);
  const [gravity, value] = [slider(page, "Gravity"), field(page, "Gravity value")];
  await swipe(page, gravity, 0.35, [120, 6]);
  await expect.poll(async () => Number(await value.inputValue())).toBeGreaterThan(3000);
  await gravity.tap({ position: { x: 60, y: 22 } });
  await expect.poll(async () => Number(await value.inputValue())).toBeLessThan(1500);

  const [before, { y }] = [await value.inputValue(), await gravity.boundingBox()];
  await swipe(page, gravity, 0.9, [6, -120]);
  await expect.poll(async () => (await gravity.boundingBox()).y).toBeLessThan(y - 50);
  await expect(value).toHaveValue(before);
  await expect(gravity).toHaveValue(before);
});

for (const [width, height] of [
  [360, 560],
  [390, 844],
  [667, 320],
  [844, 390],
]) {
  test(`at ${width} × ${height}, a slider and the goal's sign are in view, and nothing covers the character`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await holdFrames(page);
    await visit(page);
    const expectClear = async () => {
      await advance(page, 50);
      const hero = await painted(page, "hero");
      expect(hero.bottom).toBeGreaterThan(hero.top);
      for (const cover of await page
        .locator(".hint, .figures, .tools, .touch button")
        .filter({ visible: true })
        .all()) {
        const box = await cover.boundingBox();
        const across = hero.right > box.x && hero.left < box.x + box.width;
        expect(
          across && hero.bottom > box.y && hero.top < box.y + box.height,
          await cover.textContent(),
        ).toBe(false);
      }
    };
    await expect(slider(page, "Gravity")).toBeInViewport({ ratio: 1 });
    await expect(page.getByText("Hold the picture to lift")).toBeInViewport({ ratio: 1 });
    await expectClear();
    expect((await painted(page, "goal")).left).toBeLessThan(width);
    await button(page, "Restart").tap();
    await button(page, "Overlay").tap();
    await expectClear();
    await button(page, "Playback options").tap();
    await button(page, "Plots").tap();
    expect((await canvas(page).boundingBox()).height).toBeGreaterThan(260);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("every control is as large as a fingertip", async ({ page }) => {
  await visit(page);
  await button(page, "Playback options").tap();
  for (const name of ["Level", "Reach", "Scenes", "Export", "Keys", "Tune"]) {
    const before = await page.getByRole("tabpanel").textContent();
    await tab(page, name).tap();
    await expect(page.getByRole("tabpanel")).not.toHaveText(before);
    expect(await smallControls(page), name).toEqual([]);
  }
  await page.goto("lessons/ground/");
  await page.locator(".bench").first().waitFor();
  expect(await smallControls(page)).toEqual([]);
});

test("in lesson 4 the figures keep apart, and a picture scrolls the page without taking over", async ({
  page,
}) => {
  await page.goto("lessons/one-way/");
  const bench = page.locator(".bench").first();
  await button(bench, "Break it").tap();
  await button(bench, "Pause").tap();
  const overflowing = (figures) => figures.filter((each) => each.scrollWidth > each.clientWidth).length;
  expect(await page.locator(".variables dd").evaluateAll(overflowing)).toBe(0);

  const picture = bench.locator("canvas").first();
  await picture.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const before = await page.evaluate(() => scrollY);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await swipe(page, picture, 0.5, [0, -120]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 50);
  await page.clock.runFor(300);
  await expect(button(bench, "Play")).toBeVisible();
});
