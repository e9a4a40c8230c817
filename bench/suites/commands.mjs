// The `hangtime` command, from start to exit, at a usual size and at ten times that.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root, run } from "../../scripts/shell.mjs";
import { ensure, figure, markdown } from "../harness/suite.mjs";
import { course } from "../workloads/courses.mjs";

const RUNS = 3;

/**
 * A course of 40 × 23 tiles with ten seconds of play, made `times` as wide and as long.
 * @param {number} times
 */
function scene(times) {
  const hop = [
    { ticks: 20, hold: ["right", "jump"] },
    { ticks: 10, hold: ["right"] },
  ];
  return JSON.stringify({
    ...JSON.parse(course([40 * times, 23], 32, 1)),
    inputs: Array(20 * times)
      .fill(hop)
      .flat(),
  });
}

/**
 * @param {string[]} args
 * @param {string} input
 */
function milliseconds(args, input) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(join(root, "target", "release", "hangtime"), args, {
      input,
      maxBuffer: Infinity,
    });
    // 1 says that no route was found, which is an answer too.
    ensure(status === 0 || status === 1, `hangtime ${args.join(" ")}: ${stderr}`);
    return performance.now() - start;
  });
  return figure(Math.min(...times));
}

export async function report() {
  run("cargo", ["build", "--quiet", "--release", "-p", "hangtime-cli"]);
  const commands = ["run -", "export - --engine godot4", "check -", "solve - --vary jump_power"];
  const rows = commands.map((command) => [
    `\`${command}\``,
    ...[1, 10].map((times) => milliseconds(command.split(" "), scene(times))),
  ]);
  return markdown("The command line: milliseconds, the best of three", [
    ["", "40 × 23 tiles, 10 s of play", "Ten times both"],
    ...rows,
  ]);
}
