// Chromium, with the project's files served straight from disk.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromePath, QUIET } from "../../scripts/browser.mjs";
import { root } from "../../scripts/shell.mjs";

const ORIGIN = "http://localhost";

/** Box2D's SIMD build needs shared memory, which needs these. */
const headers = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

export const launch = () => chromium.launch({ executablePath: chromePath(), args: QUIET });

/**
 * Opens a page in a process of its own, so that no engine's code shapes how another's is compiled.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} [pkg] The folder to serve as pkg/.
 */
export async function open(browser, address = "bench/harness/blank.html", pkg = join(root, "pkg")) {
  const page = await browser.newPage();
  /** @type {Set<string>} Every file that the page has asked for. */
  const files = new Set();
  await page.context().route(`${ORIGIN}/**`, (route) => {
    const { pathname } = new URL(route.request().url());
    const path = pathname.startsWith("/pkg/")
      ? join(pkg, pathname.slice("/pkg/".length))
      : join(root, pathname);
    if (!existsSync(path)) return route.fulfill({ status: 404 });
    files.add(path);
    return route.fulfill({ path, headers });
  });
  await page.goto(`${ORIGIN}/${address}`);

  /** @type {(file: string, name: string, ...args: unknown[]) => Promise<any>} Calls an export of a file in bench/. */
  const call = (file, name, ...args) =>
    page.evaluate(async ({ file, name, args }) => (await import(`/bench/${file}`))[name](...args), {
      file,
      name,
      args,
    });
  return { page, files, call };
}
