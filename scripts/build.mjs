// Builds the site into dist/ and the npm package into pkg/.

import { installPackages, run } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

installPackages();
buildModules();
// It needs the packages that were just installed.
const { buildPackage } = await import("./package.mjs");
await buildPackage();
run("npx", ["vite", "build", "--logLevel", "warn"]);
