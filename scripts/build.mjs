// Builds the site into dist/ and the npm package into pkg/.

import { installPackages, run } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

installPackages();
buildModules();
run("npx", ["vite", "build", "--logLevel", "warn"]);
