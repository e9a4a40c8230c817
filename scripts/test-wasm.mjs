// Runs the tests of crates/wasm in a browser. Usage: node scripts/test-wasm.mjs [chrome|firefox]

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromedriverPath, chromePath, firefoxPath, geckodriverPath, QUIET } from "./browser.mjs";
import { fail, run } from "./shell.mjs";
import { useRust, useWasmPack } from "./toolchain.mjs";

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
