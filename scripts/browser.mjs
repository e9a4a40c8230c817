// Finds Chrome or Chromium and its driver. The settings CHROME and CHROMEDRIVER come before PATH.

import { existsSync } from "node:fs";
import { fail, run, which } from "./shell.mjs";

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
