import { ENGINES } from "../engines/engine.mjs";
import { open } from "../harness/browser.mjs";
import { markdown } from "../harness/suite.mjs";

const TRIALS = {
  jumpHeight: "Error in jump height",
  tunnelling: "Falls through a 4 px floor at",
  seams: "Ticks of 10,000 slowed by seams",
  restGap: "Gap at rest, px",
};

/** @param {import("@playwright/test").Browser} browser */
export async function report(browser) {
  const rows = [["", ...Object.values(TRIALS)]];
  for (const engine of ENGINES) {
    const { page, call } = await open(browser);
    const row = [engine];
    for (const trial of Object.keys(TRIALS)) row.push(await call("workloads/trials.mjs", trial, engine));
    rows.push(row);
    await page.close();
  }
  return markdown("Accuracy", rows);
}
