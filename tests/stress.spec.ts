// A session of random play, edits, scrubbing, imports and damaged links. STRESS_ACTIONS sets its length.

import { gzipSync } from "node:zlib";
import { button, drag, dropFile, expect, plainScene, slider, tab, test, visit } from "./page";

const ACTIONS = Number(process.env.STRESS_ACTIONS ?? 80);

const MAP = JSON.stringify({
  type: "map",
  orientation: "orthogonal",
  width: 8,
  height: 4,
  tilewidth: 32,
  tileheight: 32,
  tilesets: [{ firstgid: 1, name: "tiles", tilewidth: 32, tileheight: 32, tilecount: 1, columns: 1 }],
  layers: [
    {
      type: "tilelayer",
      name: "solid",
      width: 8,
      height: 4,
      data: Array.from({ length: 32 }, (_, at) => Number(at >= 24)),
    },
  ],
});

test("a random session raises no error, and its memory levels off", async ({ page }) => {
  test.setTimeout(60_000 + ACTIONS * 2000);
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const pick = (items) => items[below(items.length)];
  const place = () => [20 + below(900), 170 + below(300)];
  const slide = (sliders) =>
    sliders.evaluateAll(
      (ranges, [which, share]) => {
        const range = ranges[which % ranges.length];
        if (!range) return;
        range.value = Number(range.min) + (range.max - range.min) * share;
        range.dispatchEvent(new Event("input"));
      },
      [below(1000), below(101) / 100],
    );

  const actions = [
    () => page.keyboard.press(pick(["a", "d", "d", "Space", "w", "s", "x", "c"]), { delay: below(200) }),
    () => page.keyboard.press(pick(["p", "f", "r", ".", ",", "o", "Control+z", "Control+Shift+z", "Delete"])),
    () => drag(page, place(), place()),
    () => page.mouse.wheel(0, below(1200) - 600),
    () => slide(slider(page, "Timeline")),
    () => page.getByLabel("Stretch to retune").selectOption({ index: below(3) }),
    () => button(page, pick(["Plots", "Jump arc", "Jump ruler"])).click(),
    async () => {
      await tab(page, "Tune").click();
      await page.locator("summary").nth(below(12)).click();
      await slide(page.locator(".slider [type=range]"));
      if (below(4) === 0) await page.getByRole("button", { name: /^(Pin as A|Unpin)/ }).click();
    },
    async () => {
      await tab(page, "Level").click();
      await button(
        page,
        pick(["Solid", "One-way", "Hazard", "Spring", "Ladder", "Goal", "Launcher", "Dummy", "Spawn"]),
      ).click();
      await drag(page, place(), place());
    },
    async () => {
      await tab(page, pick(["Reach", "Export", "Scenes"])).click();
      if (below(3) > 0) return;
      await tab(page, "Scenes").click();
      await page.locator(".cards button").nth(below(6)).click();
    },
    async () => {
      const bytes = gzipSync(JSON.stringify(plainScene()));
      bytes[below(bytes.length)] ^= below(3);
      await page.evaluate(
        (hash) => (location.hash = hash),
        `scene=${bytes.toString("base64url").slice(0, below(2) ? undefined : below(99))}`,
      );
    },
    async () => {
      await dropFile(page, "level.tmj", MAP);
      await page.getByRole("dialog").getByRole("button", { name: /^Play/ }).click();
      await expect(page.getByRole("dialog")).toBeHidden();
    },
  ];

  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    window.memories = [];
    WebAssembly.instantiateStreaming = async (...args) => {
      const loaded = await instantiate(...args);
      window.memories.push(loaded.instance.exports.memory);
      return loaded;
    };
  });
  const tools = await page.context().newCDPSession(page);
  const megabytes = async () => {
    await tools.send("HeapProfiler.collectGarbage");
    const inWasm = await page.evaluate(() =>
      window.memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
    );
    return Math.round(((await tools.send("Runtime.getHeapUsage")).usedSize + inWasm) / 1e5) / 10;
  };

  await visit(page);
  const used = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    for (let done = 0; done < ACTIONS / 4; done++) await pick(actions)();
    used.push(await megabytes());
  }
  console.log(`Megabytes in use after each quarter: ${used.join(", ")}`);
  expect(used[3] - used[1]).toBeLessThan(12);
  await expect(page.locator("#crash")).toBeHidden();
});
