// Runs the tests of crates/wasm in a browser. Usage: node scripts/test-wasm.mjs [chrome|firefox]

import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromedriverPath, chromePath, findOrInstall, QUIET } from "./browser.mjs";
import { fail, run, which } from "./shell.mjs";
import { cache, useRust, useWasmPack } from "./toolchain.mjs";

/** @type {Record<string, () => { flags: string[], settings: object }>} */
const BROWSERS = {
  chrome: () => ({
    flags: ["--chrome", "--chromedriver", chromedriverPath()],
    settings: { "goog:chromeOptions": { binary: chromePath(), args: QUIET } },
  }),
  firefox: () => ({
    flags: ["--firefox", "--geckodriver", geckodriverPath()],
    settings: { "moz:firefoxOptions": { binary: firefoxPath() } },
  }),
};

const browser = BROWSERS[process.argv[2] ?? "chrome"] ?? fail("Name a browser: chrome or firefox.");
const { flags, settings } = browser();
useRust();
useWasmPack();

const folder = mkdtempSync(join(tmpdir(), "hangtime-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const file = join(folder, "webdriver.json");
writeFileSync(file, JSON.stringify(settings));
run("wasm-pack", ["test", "--mode", "no-install", "--headless", ...flags, "crates/wasm", "--all-features"], {
  env: { ...process.env, WASM_BINDGEN_TEST_WEBDRIVER_JSON: file },
});

function firefoxPath() {
  const find = () => process.env.FIREFOX ?? which("firefox-esr", "firefox");
  return findOrInstall(find, "firefox-esr", "Firefox", "FIREFOX");
}

/** Debian has none, so a missing one comes from conda-forge. */
function geckodriverPath() {
  const prefix = join(cache, "geckodriver");
  const path = process.env.GECKODRIVER ?? which("geckodriver") ?? join(prefix, "bin", "geckodriver");
  if (!existsSync(path) && which("micromamba")) {
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "-c", "conda-forge", "geckodriver"]);
  }
  return existsSync(path)
    ? path
    : fail("This needs geckodriver. Install it, or set GECKODRIVER to its path.");
}
