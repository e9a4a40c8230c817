// Builds the npm package `hangtime` into pkg/. Usage: node scripts/package.mjs

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { root, run } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

const source = join(root, "crates", "wasm", "js");
const folder = join(root, "pkg");

/** The `sim` module must have been built. */
export async function buildPackage() {
  rmSync(folder, { recursive: true, force: true });
  await build({
    input: join(source, "index.ts"),
    output: { file: join(folder, "hangtime.js"), minify: true },
  });
  run("npx", ["tsc", "--project", source]);
  const files = ["web/wasm/sim/sim_bg.wasm", "crates/wasm/js/README.md", "LICENSE-MIT", "LICENSE-APACHE"];
  for (const file of files) copyFileSync(join(root, file), join(folder, basename(file)));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest(), null, 2)}\n`);
}

function manifest() {
  const { license, engines } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const core = readFileSync(join(root, "crates", "core", "Cargo.toml"), "utf8");
  return {
    name: "hangtime",
    version: readFileSync(join(root, "Cargo.toml"), "utf8").match(/^version = "(.+)"/m)?.[1],
    description: core.match(/^description = "(.+)"/m)?.[1],
    keywords: ["platformer", "gamedev", "collision", "deterministic", "wasm"],
    license,
    engines,
    type: "module",
    main: "./hangtime.js",
    types: "./types/crates/wasm/js/index.d.ts",
    exports: {
      ".": { types: "./types/crates/wasm/js/index.d.ts", default: "./hangtime.js" },
      "./sim_bg.wasm": "./sim_bg.wasm",
      "./package.json": "./package.json",
    },
    sideEffects: false,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await buildModules(["sim"]);
  await buildPackage();
}
