// The search in wasm must give what the command line does. Build it first: node scripts/wasm.mjs search

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { initSync, SearchLevel } from "../../web/wasm/search/search.js";

initSync({ module: readFileSync(new URL("../../web/wasm/search/search_bg.wasm", import.meta.url)) });

/** The first run may have to build the command. */
const PATIENT = { timeout: 900_000 };

const gallery = (name, tuning = {}) => {
  const scene = JSON.parse(readFileSync(`scenes/${name}.json`, "utf8"));
  return JSON.stringify({ ...scene, tuning: { ...scene.tuning, ...tuning } });
};

function native(command, scene, ...options) {
  const args = ["run", "--quiet", "-p", "hangtime-cli", "--", command, "-", "--json", ...options];
  const { stdout, stderr } = spawnSync("cargo", args, { input: scene, encoding: "utf8" });
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

test.for([
  ["moving blocks", "reachable", gallery("lifts")],
  ["keys, doors and teleports", "reachable", gallery("vault")],
  ["ice, belts and crouching", "reachable", gallery("ice-works")],
  ["slopes", "reachable", gallery("slopes")],
  ["a jump that is too weak", "no_route", gallery("playground", { jump_power: 200 })],
])("native and wasm give the same report on a level with %s", PATIENT, ([, verdict, scene]) => {
  const search = new SearchLevel(scene).search("{}");
  // Where the slices end depends on the clock, and must not matter.
  while (search.run(1));
  const report = JSON.parse(search.report());
  const surfaces = report.surfaces.filter(({ ends: [left, right] }) => String(left) !== String(right));

  const [expected] = native("check", scene);
  expect(expected.verdict).toBe(verdict);
  for (const key of ["verdict", "route", "resolution", "nearest_miss", "steps"])
    expect(report[key], key).toEqual(expected[key]);
  expect(surfaces).toHaveLength(expected.surfaces);
  expect(surfaces.filter(({ standing }) => standing !== "unreached")).toHaveLength(expected.reached);
  expect(surfaces.filter(({ standing }) => standing === "trap").map(({ ends }) => ends)).toEqual(
    expected.traps,
  );
});

test("solving gives the command line's answer, in whatever order the values are tried", PATIENT, () => {
  const blocks = [
    { kind: "solid", rect: [-150, 0, 250, 160] },
    { kind: "solid", rect: [100, -80, 160, 240] },
    { kind: "goal", rect: [200, -120, 30, 40] },
  ];
  const scene = JSON.stringify({ version: 2, preset: "plain", level: { spawn: [0, 0], blocks } });
  const level = new SearchLevel(scene);
  const { stretches, spacing } = native("solve", scene, "--vary", "jump_power");
  expect(stretches).toHaveLength(2);

  for (const end of [0, -1]) {
    const answers = [];
    const solution = () => JSON.parse(level.solution("{}", "jump_power", JSON.stringify(answers)));
    while (solution().untried.length > 0) {
      const value = solution().untried.at(end);
      const trial = level.trial("{}", "jump_power", value);
      trial.run(Infinity);
      answers.push({ value, answer: JSON.parse(trial.answer()) });
      trial.free();
    }
    expect(solution()).toMatchObject({ stretches, spacing, tried: answers.length });
  }
});
