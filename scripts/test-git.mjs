// Uses the crates as someone else would: as a git dependency, and through `cargo install --git`.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { output, root, run } from "./shell.mjs";

const folder = mkdtempSync(join(tmpdir(), "hangtime-git-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
// Kept between runs, so that the dependencies are compiled once.
process.env.CARGO_TARGET_DIR = join(root, "target", "from-git");

const address = commitCopy(join(folder, "hangtime"));

const game = join(folder, "game");
run("cargo", ["new", "--quiet", "--vcs=none", game]);
run("cargo", ["add", "--quiet", "--git", address, "hangtime-core"], { cwd: game });
copyFileSync(join(root, "crates", "core", "examples", "bot.rs"), join(game, "src", "main.rs"));
run("cargo", ["build", "--quiet"], { cwd: game });
assert.match(output(join(process.env.CARGO_TARGET_DIR, "debug", "game"), []) ?? "", /reaches the goal/);

run("cargo", [
  "install",
  "--quiet",
  "--locked",
  "--debug",
  "--root",
  folder,
  "--git",
  address,
  "hangtime-cli",
]);
const exported = output(join(folder, "bin", "hangtime"), [
  "export",
  "examples/game/scene.json",
  "--engine=godot4",
]);
assert.match(exported ?? "", /extends CharacterBody2D/);
console.log("The git dependency and cargo install --git both work.");

/**
 * Makes a repository of the files as they are now, committed or not, and returns its address.
 * @param {string} copy
 */
function commitCopy(copy) {
  for (const name of ["Cargo.toml", "Cargo.lock", "LICENSE-MIT", "LICENSE-APACHE", "crates"]) {
    cpSync(join(root, name), join(copy, name), { recursive: true, dereference: true });
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"];
  run("git", ["init", "--quiet"], { cwd: copy });
  run("git", ["add", "."], { cwd: copy });
  run("git", [...author, "commit", "--quiet", "--message", "Copy"], { cwd: copy });
  return pathToFileURL(copy).href;
}
