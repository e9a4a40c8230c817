import { readFileSync } from "node:fs";
import { sep } from "node:path";
import { gzipSync } from "node:zlib";
import { ENGINES } from "../engines/engine.mjs";
import { open } from "../harness/browser.mjs";
import { figure, markdown } from "../harness/suite.mjs";

/** @param {string[]} files */
const gzipped = (files) =>
  figure(files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0) / 1000);

/** @param {string} file */
const isLibrary = (file) => ["node_modules", "pkg"].some((folder) => file.includes(sep + folder + sep));

/**
 * Weighs the files that the browser really asks for.
 * @param {import("@playwright/test").Browser} browser
 */
export async function report(browser) {
  const rows = [["", "kB"]];
  for (const engine of ENGINES) {
    const { page, files, call } = await open(browser);
    await call("workloads/trials.mjs", "restGap", engine);
    rows.push([engine, gzipped([...files].filter(isLibrary))]);
    await page.close();
  }
  const { page, files } = await open(browser, "dist/index.html");
  await page.waitForLoadState("networkidle");
  rows.push(["The playground's first load", gzipped([...files])]);
  await page.close();
  return markdown("Download, gzipped", rows);
}
