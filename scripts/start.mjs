// Builds the page and serves it on localhost. Arguments go to Vite: npm start -- --port 8000

import "./build.mjs";
import { run } from "./shell.mjs";

run("npx", ["vite", "preview", ...process.argv.slice(2)]);
