// Builds the site into dist/ and the npm package into pkg/.

import { installPackages, run } from "./shell.mjs";

installPackages();
// These need the packages that were just installed.
const { buildModules } = await import("./wasm.mjs");
const { buildPackage } = await import("./package.mjs");
await buildModules();
await buildPackage();
run("npx", ["vite", "build", "--logLevel", "warn"]);
