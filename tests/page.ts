// What the page's tests share: a fixture that fails on any error, and the moves that a user makes.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";

export { expect };

export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const FLOOR = { kind: "solid", rect: [-5000, 0, 10000, 64] };

/** The `plain` preset on a floor whose top is y = 0. */
export function plainScene({ level = {}, ...rest } = {}) {
  return { version: 1, preset: "plain", level: { spawn: [0, 0], blocks: [FLOOR], ...level }, ...rest };
}

export async function visit(page, address = "./") {
  await page.goto(address);
  await expect(tab(page, "Tune")).toBeVisible();
}

export const tab = (page, name) => page.getByRole("tab", { name });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const field = (page, name) => page.getByRole("spinbutton", { name, exact: true });
export const canvas = (page) => page.locator(".stage > canvas");

export async function dropFile(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await canvas(page).dispatchEvent("drop", { dataTransfer });
}

/** Opens the page on a scene, with the overlay's figures shown. */
export async function start(page, scene = plainScene()) {
  await visit(page);
  await dropFile(page, "scene.json", JSON.stringify(scene));
  await expect(page.getByText("Opened scene.json")).toBeVisible();
  await button(page, "Dismiss").click();
  await button(page, "Overlay").click();
}

export const shown = (page, name) => page.locator(`[data-figure=${name}]`);

/** Asserts on one of the overlay's figures until it holds. */
export const figure = (page, name) =>
  expect.poll(async () => Number(await shown(page, name).textContent()), { intervals: [25] });

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path(), "utf8");
}

export async function savedScene(page) {
  await page.evaluate(() => document.activeElement.blur());
  return JSON.parse(await downloaded(page, () => page.keyboard.press("Control+s")));
}

/** The lines that `hangtime run` prints for a scene. */
export function runByCommandLine(scene) {
  const args = ["run", "--quiet", "-p", "hangtime-cli", "--", "run", "-"];
  const output = execFileSync("cargo", args, {
    input: JSON.stringify(scene),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return output.trim().split("\n").map(JSON.parse);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Takes over the screen's refresh. `window.refresh(hz, count)` then draws that many frames. */
export function holdFrames(page) {
  return page.addInitScript(() => {
    let [waiting, now] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.refresh = (hz, count) => {
      for (let frame = 0; frame < count; frame++) {
        now += 1000 / hz;
        for (const callback of waiting.splice(0)) callback(now);
      }
    };
  });
}

/** The box around the canvas's pixels that have a colour of the theme, in CSS pixels. */
export function painted(page, colour) {
  return canvas(page).evaluate(async (element, colour) => {
    if (!window.refresh) await new Promise(requestAnimationFrame);
    const hex = getComputedStyle(element).getPropertyValue(`--${colour}`);
    const wanted = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
    const { data, width } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] !== wanted[0] || data[at + 1] !== wanted[1] || data[at + 2] !== wanted[2]) continue;
      const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)].map((pixel) => pixel / devicePixelRatio);
      Object.assign(box, {
        left: Math.min(box.left, x),
        top: Math.min(box.top, y),
        right: Math.max(box.right, x),
        bottom: y,
      });
    }
    return { ...box, middle: [(box.left + box.right) / 2, (box.top + box.bottom) / 2] };
  }, colour);
}
