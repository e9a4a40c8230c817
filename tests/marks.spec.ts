// What is drawn to guide the player: the sign to the goal, and the marks of the search.

import { expect, FLOOR, painted, plainScene, start, tab, test } from "./page";

test("a sign stands on the side of the nearest goal that is out of view", async ({ page }) => {
  const goals = [-2000, 4000].map((x) => ({ kind: "goal", rect: [x, -48, 32, 48] }));
  await start(page, plainScene({ level: { blocks: [FLOOR, ...goals] } }));
  await expect.poll(async () => (await painted(page, "goal")).middle[0]).toBeLessThan(50);
});

test("a reached surface has an edge above and below its line, which sets it off from art", async ({
  page,
}) => {
  await start(page, plainScene({ level: { blocks: [{ kind: "solid", rect: [-100, 0, 200, 32] }] } }));
  await page.keyboard.press("o");
  await tab(page, "Reach").click();
  await expect.poll(async () => (await painted(page, "good")).right).toBeGreaterThan(0);
  const [line, edge] = [await painted(page, "good"), await painted(page, "panel")];
  expect(edge.top).toBeLessThan(line.top);
  expect(edge.bottom).toBeGreaterThan(line.bottom);
});
