// The gallery's scenes, played by the real core.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Happened, LOST, readMarks } from "../../web/core/frame";
import { stockOf } from "../../web/core/items";
import { Playground } from "../../web/core/wasm";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));

test.each(readdirSync("tests/routes"))(
  "the recorded route through %s collects everything and wins",
  (file) => {
    const scene = read(`scenes/${file}`);
    const core = new Playground(JSON.stringify({ ...scene, inputs: read(`tests/routes/${file}`) }));
    while (core.work(10_000));
    expect(readMarks(core, 1)[0].happened & (Happened.goal | LOST)).toBe(Happened.goal);
    expect(core.items()).toEqual(stockOf(scene.level));
  },
);

test("the opening scene waits for a landing, which it did not as version 1", () => {
  const scene = read("scenes/playground.json");
  const waits = [scene, { ...scene, version: 1 }].map((each) => {
    const core = new Playground(JSON.stringify(each));
    return JSON.parse(core.design(core.about())).tuning.landing_wait;
  });
  expect(waits).toEqual([0.1, 0]);
});
