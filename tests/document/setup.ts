// Gives Node the real core and a database in memory. Build the core first: node scripts/wasm.mjs playground

import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { initSync } from "../../web/wasm/playground/playground.js";

initSync({ module: readFileSync(new URL("../../web/wasm/playground/playground_bg.wasm", import.meta.url)) });
