// Starts the built site, Firefox and WebKit. Playwright can drive neither as its maker ships it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { preview } from "vite";
import { firefoxPath, geckodriverPath, webkitDriverPath, xvfbPath } from "../../scripts/browser.mjs";

/** Each gives a driver for the length of the test `t`. */
export const BROWSERS = {
  Firefox: (t) =>
    connect(t, geckodriverPath(), process.env, {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: firefoxPath(), args: ["-headless"] },
    }),

  async WebKit(t) {
    const screen = spawn(xvfbPath(), ["-displayfd", "1", "-screen", "0", "1400x900x24"]);
    const [display] = await once(screen.stdout, "data");
    const env = { ...process.env, DISPLAY: `:${Number(display)}` };
    return connect(t, webkitDriverPath(), env, { browserName: "MiniBrowser" }).finally(() =>
      t.after(() => screen.kill()),
    );
  },
};

async function connect(t, program, env, capabilities) {
  const port = await findFreePort();
  const server = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  let driver;
  t.after(() => Promise.resolve(driver?.quit()).finally(() => server.kill()));
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, 30_000);
  driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1280, height: 800 });
  return driver;
}

/** Serves dist/ for the length of the test `t`, and gives its address. */
export async function serve(t) {
  const server = await preview({ logLevel: "warn", preview: { port: await findFreePort(), open: false } });
  t.after(() => server.close());
  return server.resolvedUrls.local[0];
}
