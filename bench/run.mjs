// Runs suites in Chromium and prints their tables as Markdown. Usage: npm run bench [-- SUITE...]
// With --no-build it measures what is already in pkg/, dist/ and web/wasm/.
// With --against FOLDER it times each case with the package in that folder too, such as a release.

import { readdirSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { fail, installPackages } from "../scripts/shell.mjs";

const { values, positionals } = parseArgs({
  options: { "no-build": { type: "boolean" }, against: { type: "string", multiple: true } },
  allowPositionals: true,
});
const known = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".mjs"));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) fail(`There is no suite "${unknown}". The suites are: ${known.join(", ")}.`);

if (!values["no-build"]) await import("../scripts/build.mjs");
installPackages(import.meta.dirname);

const { launch } = await import("./harness/browser.mjs");
const { compareTable, timeTable } = await import("./harness/timing.mjs");
const browser = await launch();
try {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model.trim()}, load ${loadavg()[0]?.toFixed(1)}`;
  console.log(`Chromium ${browser.version()}, ${machine}`);
  for (const name of positionals.length > 0 ? positionals : known) {
    /** @type {import("./harness/suite.mjs").Suite} */
    const suite = await import(`./suites/${name}.mjs`);
    for (const [index, table] of (suite.tables ?? []).entries()) {
      const timed = values.against
        ? compareTable(browser, name, index, table, values.against)
        : timeTable(browser, name, index, table);
      console.log(await timed);
    }
    if (suite.report) console.log(await suite.report(browser));
  }
} finally {
  await browser.close();
}
