// Finds or installs a Rust that builds for wasm32, and the tools around it. They live in the user's cache.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fail, output, putFirstOnPath, root, run, which } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const NPM_BINARYEN = "binaryen@123";

export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hangtime");

/** Puts cargo and wasm-bindgen on PATH. */
export function useRust() {
  if (!buildsForWasm()) installRust();
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1] ?? "";
  if (output("wasm-bindgen", ["--version"]) !== `wasm-bindgen ${version}`) {
    cargoInstall("wasm-bindgen-cli", `wasm-bindgen-${version}`, ["--version", version]);
  }
}

export function useWasmPack() {
  if (!which("wasm-pack")) cargoInstall("wasm-pack", "wasm-pack", []);
}

/** @param {string[]} args */
export function wasmOpt(args) {
  if (which("wasm-opt")) run("wasm-opt", args);
  else run("npx", ["--yes", "--package", NPM_BINARYEN, "wasm-opt", ...args]);
}

function buildsForWasm() {
  const folder = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

function installRust() {
  const prefix = join(cache, "toolchain");
  putFirstOnPath(join(prefix, "bin"));
  if (buildsForWasm()) return;
  if (which("micromamba")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, "wasm-pack", "binaryen"];
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "-c", "conda-forge", ...packages]);
  } else if (which("rustup")) {
    run("rustup", ["target", "add", TARGET]);
  } else {
    fail("Hangtime needs Rust. Install rustup or micromamba, then run this again.");
  }
}

/**
 * @param {string} crate
 * @param {string} name The folder in the cache.
 * @param {string[]} args
 */
function cargoInstall(crate, name, args) {
  const folder = join(cache, name);
  if (!existsSync(join(folder, "bin"))) {
    console.log(`Building ${crate}. This happens once, and takes a few minutes.`);
    run("cargo", ["install", crate, "--locked", "--root", folder, ...args]);
  }
  putFirstOnPath(join(folder, "bin"));
}
