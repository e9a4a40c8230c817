// Installs what is missing, then runs every linter and every test.

import "./build.mjs";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromedriverPath, chromePath, QUIET } from "./browser.mjs";
import { root, run } from "./shell.mjs";
import { useWasmPack } from "./toolchain.mjs";

run("cargo", ["fmt", "--check"]);
run("cargo", ["clippy", "--workspace", "--all-targets", "--all-features", "--", "-D", "warnings"]);
run("npx", ["biome", "ci", "--error-on-warnings"]);
run("npx", ["tsc"]);

run("cargo", ["test", "--workspace", "--all-features"]);
run("node", ["--test"], { cwd: join(root, "crates", "wasm", "js") });
testWasmInChrome();
run("npx", ["playwright", "test"]);

function testWasmInChrome() {
  useWasmPack();
  const folder = mkdtempSync(join(tmpdir(), "hangtime-"));
  const settings = join(folder, "webdriver.json");
  writeFileSync(settings, JSON.stringify({ "goog:chromeOptions": { binary: chromePath(), args: QUIET } }));
  const browser = ["--headless", "--chrome", "--chromedriver", chromedriverPath()];
  run("wasm-pack", ["test", "--mode", "no-install", ...browser, "crates/wasm", "--all-features"], {
    env: { ...process.env, WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings },
  });
  rmSync(folder, { recursive: true });
}
