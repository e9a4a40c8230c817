// Fitting a log in the page, from the drop until the plot is there.

import { readFileSync } from "node:fs";
import { open } from "../harness/browser.mjs";
import { figure, markdown } from "../harness/suite.mjs";

const RUNS = 5;

/**
 * A recorded log of about 30 s, played this many times over.
 * @param {string} game
 * @param {number} times
 */
function repeated(game, times) {
  const text = readFileSync(new URL(`../../crates/loops/tests/logs/${game}.csv`, import.meta.url), "utf8");
  const [header, ...rows] = text.trim().split("\n");
  const length = Number.parseFloat(rows.at(-1) ?? "");
  /** @param {number} lap */
  const later = (lap) =>
    rows.map((row) => row.replace(/^[^,]+/, (time) => (Number(time) + lap * length).toFixed(4)));
  return [header, ...Array.from({ length: times }, (_, lap) => later(lap)).flat()].join("\n");
}

/** @param {import("@playwright/test").Browser} browser */
export async function report(browser) {
  const rows = [["Log", "30 s", "300 s", "Ratio"]];
  for (const game of ["godot", "phaser", "love"]) {
    const short = await quickest(browser, repeated(game, 1));
    const long = await quickest(browser, repeated(game, 10));
    rows.push([game, ...[short, long, long / short].map(figure)]);
  }
  return markdown(`From dropping a log to its plot: milliseconds, the quickest of ${RUNS}`, rows);
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} log
 */
async function quickest(browser, log) {
  const { page } = await open(browser, "dist/index.html");
  // A showcase run would draw on the same cores.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  await page.getByRole("tab", { name: "Tune" }).waitFor();
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    times.push(await page.evaluate(drop, log));
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.locator("dialog.fit").waitFor({ state: "detached" });
  }
  await page.close();
  return Math.min(...times);
}

/** @param {string} log */
async function drop(log) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([log], "trace.csv"));
  const start = performance.now();
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
  while (!document.querySelector("dialog.fit img")) {
    const refusal = document.querySelector("dialog.fit [role=alert]");
    if (refusal) throw new Error(refusal.textContent ?? "");
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
  return performance.now() - start;
}
