// Finds or installs browsers and their drivers. A setting such as CHROME comes before all else.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fail, run, which } from "./shell.mjs";
import { cache } from "./toolchain.mjs";

/** What the page is built for and tested against. They came out around the turn of 2023 and 2024. */
export const OLDEST_BROWSERS = { chrome: "120", firefox: "122", safari: "17.2" };

const ON_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** Keeps the browser from calling its maker's servers. */
export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

export function chromePath() {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
  const find = () => process.env.CHROME ?? which(...names) ?? [ON_MAC].find(existsSync);
  return findOrInstall(find, "chromium", "Chrome or Chromium", "CHROME");
}

export function chromedriverPath() {
  const find = () => process.env.CHROMEDRIVER ?? which("chromedriver");
  return findOrInstall(find, "chromium-driver", "the ChromeDriver that matches your browser", "CHROMEDRIVER");
}

/** The oldest Firefox that the page runs in, where conda-forge can give it. */
export function firefoxPath() {
  const find = () =>
    process.env.FIREFOX ??
    fromCondaForge(`firefox=${OLDEST_BROWSERS.firefox}`, "FirefoxApp/firefox") ??
    which("firefox-esr", "firefox");
  return findOrInstall(find, "firefox-esr", "Firefox", "FIREFOX");
}

export function geckodriverPath() {
  const path = process.env.GECKODRIVER ?? which("geckodriver") ?? fromCondaForge("geckodriver");
  return path ?? fail("This needs geckodriver. Install it, or set GECKODRIVER to its path.");
}

export function webkitDriverPath() {
  const find = () => process.env.WEBKITDRIVER ?? which("WebKitWebDriver");
  return findOrInstall(find, "webkit2gtk-driver", "WebKitGTK's driver", "WEBKITDRIVER");
}

/** WebKitGTK has no headless mode, so it draws on an X server that has no screen. */
export function xvfbPath() {
  return findOrInstall(() => process.env.XVFB ?? which("Xvfb"), "xvfb", "Xvfb", "XVFB");
}

/**
 * A program in the cache, which micromamba installs if it is there to do so.
 * @param {string} spec The package, perhaps with its version.
 * @param {string} [program] Its path in the package's `bin`.
 */
function fromCondaForge(spec, program = spec) {
  const prefix = join(cache, spec.replace("=", "-"));
  const path = join(prefix, "bin", program);
  if (!existsSync(path) && which("micromamba")) {
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "-c", "conda-forge", spec]);
  }
  return [path].find(existsSync);
}

/**
 * Installs a missing program from Debian when run as root, and otherwise says what to install.
 * @param {() => string | undefined} find
 * @param {string} debianPackage
 * @param {string} what
 * @param {string} setting
 */
export function findOrInstall(find, debianPackage, what, setting) {
  if (!find() && process.getuid?.() === 0 && which("apt-get")) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-y", "-qq", debianPackage], { env });
  }
  const advice = `Install it (on Debian: apt install ${debianPackage}), or set ${setting} to its path.`;
  return find() ?? fail(`This needs ${what}. ${advice}`);
}
