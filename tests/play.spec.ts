// Playing with real keys, a mouse, a gamepad and fingers.

import {
  advance,
  button,
  canvas,
  drag,
  expect,
  FLOOR,
  field,
  figure,
  painted,
  plainScene,
  reload,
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

const eventsOf = async (page) =>
  runByCommandLine(await savedScene(page)).flatMap((line) => line.events.map(({ type }) => type));

test("the keys run and jump, and Space does not scroll", async ({ page }) => {
  await start(page);
  for (const [key, speed] of [
    ["ArrowRight", 240],
    ["a", -240],
  ]) {
    await page.keyboard.down(key);
    await figure(page, "vx").toBe(speed);
    await page.keyboard.up(key);
  }
  await page.evaluate(() =>
    addEventListener("keydown", (event) => (window.prevented = event.defaultPrevented)),
  );
  for (const key of ["Space", "z", "w", "ArrowUp"]) {
    await page.keyboard.press(key);
    await figure(page, "y").toBeLessThan(0);
    await figure(page, "y").toBe(0);
    expect(await page.evaluate(() => window.prevented)).toBe(true);
  }
});

test("keys go by their place, as in Korean input mode", async ({ page }) => {
  await start(page);
  await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "Process", code: "KeyD", keyCode: 229 })),
  );
  await figure(page, "vx").toBe(240);
});

test("held keys are let go on blur, on tab hide and when Meta is released", async ({ page }) => {
  await start(page);
  for (const interrupt of [
    () => page.evaluate(() => dispatchEvent(new Event("blur"))),
    () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))),
    () => page.keyboard.press("Meta"),
  ]) {
    await page.keyboard.down("d");
    await figure(page, "vx").toBe(240);
    await interrupt();
    await figure(page, "vx").toBe(0);
    await page.keyboard.up("d");
  }
});

test("keys can be rebound, Up can stop jumping, and both are remembered", async ({ page }) => {
  await start(page);
  await tab(page, "Keys").click();
  await page.getByRole("button", { name: "Right, first key" }).click();
  await page.keyboard.press("l");
  await page.getByRole("switch").uncheck();
  await reload(page);
  await button(page, "Overlay").click();
  await button(page, "Restart").click();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.down("l");
  await figure(page, "x").toBeGreaterThan(20);
  expect(await eventsOf(page)).not.toContain("jump");
});

test("at a ladder, Up climbs and does not jump", async ({ page }) => {
  await start(
    page,
    plainScene({
      tuning: { climb_speed: 200 },
      level: { blocks: [FLOOR, { kind: "ladder", rect: [-8, -150, 16, 150] }] },
    }),
  );
  await page.keyboard.down("ArrowUp");
  await figure(page, "y").toBe(-150);
  expect(await eventsOf(page)).not.toContain("jump");
});

test("a slider gives the keys back after the mouse, and keeps its arrows after Tab", async ({ page }) => {
  await start(page);
  await slider(page, "Gravity").click();
  const clicked = await slider(page, "Gravity").inputValue();
  await page.keyboard.down("ArrowRight");
  await figure(page, "vx").toBe(240);
  await page.keyboard.up("ArrowRight");
  await expect(slider(page, "Gravity")).toHaveValue(clicked);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  await expect(slider(page, "Gravity")).toBeFocused();
  await page.keyboard.down("ArrowRight");
  await expect(field(page, "Gravity value")).toHaveValue(String(Number(clicked) + 10));
  await figure(page, "vx").toBe(0);
});

test("holding the pointer lifts the body through a one-way, and down with jump drops it back", async ({
  page,
}) => {
  await start(
    page,
    plainScene({ level: { blocks: [FLOOR, { kind: "one_way", rect: [-50, -60, 100, 8] }] } }),
  );
  await page.mouse.move(200, 300);
  await page.mouse.down();
  await figure(page, "y").toBeLessThan(-60);
  await page.mouse.up();
  await figure(page, "supports").toBe(1);
  await page.keyboard.down("ArrowDown");
  await page.keyboard.press("Space");
  await figure(page, "supports").toBe(0);
});

test("a missile fired at will knocks the player back", async ({ page }) => {
  await start(page);
  await button(page, "Fire a missile").click();
  await figure(page, "x").toBeLessThan(-60);
  expect(await eventsOf(page)).toContain("missile_hit");
});

for (const [list, item] of [
  ["launchers", { at: [150, -150], delay: 999 }],
  ["dummies", { at: [150, -150], radius: 20 }],
]) {
  test(`${list} can be dragged during play`, async ({ page }) => {
    await start(page, plainScene({ level: { [list]: [item] } }));
    const { middle } = await painted(page, "missile");
    await drag(page, middle, [middle[0] - 200, middle[1]]);
    const [moved] = (await savedScene(page)).level[list];
    expect(moved.at[0]).toBeLessThan(20);
    expect(moved.at[1]).toBeCloseTo(-150, -1);
  });
}

test("pause holds the tick, and a step plays exactly one", async ({ page }) => {
  await start(page);
  await page.keyboard.press("p");
  await expect(button(page, "Play")).toBeVisible();
  const tick = Number(await shown(page, "tick").textContent());
  await button(page, "Step").click();
  await page.keyboard.press(".");
  await figure(page, "tick").toBe(tick + 2);
  await page.keyboard.press(",");
  await figure(page, "tick").toBe(tick + 1);
});

test("every refresh rate gives the same states, slow motion slows, and catch-up is capped", async ({
  page,
}) => {
  await start(page);
  const refresh = (hz, count) => page.evaluate(([hz, count]) => window.refresh(hz, count), [hz, count]);
  const states = [];
  for (const hz of [60, 144, 240]) {
    await page.keyboard.press("r");
    await refresh(1e9, 1);
    for (const key of ["d", "Space"]) await page.keyboard.down(key);
    await refresh(hz, hz / 2);
    await refresh(1000, 1);
    await figure(page, "tick").toBe(30);
    states.push(await page.locator(".figures").textContent());
    for (const key of ["d", "Space"]) await page.keyboard.up(key);
  }
  expect(new Set(states)).toEqual(new Set(["tick30x120y-75vx240vy300supportsnone"]));

  await refresh(1 / 3600, 1);
  await figure(page, "tick").toBe(36);
  await page.getByLabel("Slow motion").selectOption("0.25");
  await refresh(60, 40);
  await figure(page, "tick").toBe(46);
});

test("play pauses after two minutes without input, and can go on", async ({ page }) => {
  await start(page);
  await page.evaluate(() => window.refresh(10, 1300));
  await figure(page, "tick").toBeCloseTo(7200, -2);
  await button(page, "Play").click();
  await page.evaluate(() => window.refresh(10, 100));
  await figure(page, "tick").toBeCloseTo(7800, -2);
});

test("the character stretches in flight, unless motion is reduced", async ({ page }) => {
  await start(page, plainScene({ tuning: { squash: 2 } }));
  await button(page, "Overlay").click();
  const shapeAfterTakeOff = async () => {
    await page.keyboard.press("r");
    await page.keyboard.press("Space");
    await page.evaluate(() => window.refresh(60, 4));
    const { left, top, right, bottom } = await painted(page, "hero");
    return (bottom - top) / (right - left);
  };
  expect(await shapeAfterTakeOff()).toBeGreaterThan(3);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(shapeAfterTakeOff).toBeCloseTo(2, 0);
});

test("only a pad of the standard layout restarts", async ({ page }) => {
  await start(page);
  await advance(page, 30);
  for (const [mapping, tick] of [
    ["", 31],
    ["standard", 1],
  ]) {
    await page.evaluate((mapping) => {
      const buttons = Array.from({ length: 10 }, (_, index) => ({ pressed: index === 8 }));
      navigator.getGamepads = () => [{ mapping, axes: [], buttons }];
    }, mapping);
    await advance(page, 1);
    await expect(shown(page, "tick")).toHaveText(String(tick));
  }
});

test("a gamepad's stick is analogue", async ({ page }) => {
  await page.addInitScript(() => {
    window.pad = { axes: [0, 0], buttons: [{ pressed: false }] };
    navigator.getGamepads = () => [null, window.pad];
  });
  await start(page);
  await page.evaluate(() => Object.assign(window.pad, { axes: [-0.5, 0], buttons: [{ pressed: true }] }));
  await figure(page, "y").toBeLessThan(0);
  await figure(page, "vx").toBe(-120);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  test("two thumbs run and jump at once", async ({ page }) => {
    await start(page);
    const [cross, jump] = await Promise.all(["Move", "Jump"].map((name) => button(page, name).boundingBox()));
    const touchPoints = [
      { x: cross.x + cross.width * 0.9, y: cross.y + cross.height / 2, id: 0 },
      { x: jump.x + 20, y: jump.y + 20, id: 1 },
    ];
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await figure(page, "y").toBeLessThan(0);
    await figure(page, "vx").toBe(240);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await figure(page, "vx").toBe(0);
  });

  test("the canvas is sharp, and the page is no wider than the screen", async ({ page }) => {
    await visit(page);
    await expect(canvas(page)).toHaveAttribute("width", "780");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
