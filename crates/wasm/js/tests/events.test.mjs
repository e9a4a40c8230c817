import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, FLOOR, rounded, world } from "./fixtures.mjs";

const player = { character: 0, dummy: null };

test("a jump and its landing come in order, each with its tick", () => {
  const game = world();
  game.input(Button.Jump);
  assert.deepEqual(rounded(game.stepWithEvents(60)), [
    { type: "jump", air: false, wall: false, tick: 1, ...player },
    { type: "contact_end", id: 0, tick: 1, ...player },
    { type: "contact_begin", id: 0, point: [0, 0], normal: [0, -1], impact_speed: 600, tick: 40, ...player },
    { type: "land", id: 0, tick: 40, ...player },
  ]);
  assert.deepEqual(game.stepWithEvents(), []);
});

test("a missile's events name whom it chased", () => {
  const game = world({ dummies: [{ at: [100, -100], radius: 10 }] }, { missile_lifetime: 0.5 });
  game.fire({ at: [0, -100], target: 0 });
  game.fire({ at: [-400, -16] });
  assert.deepEqual(rounded(game.stepWithEvents(60)), [
    {
      type: "missile_hit",
      missile: 0,
      point: [86, -100],
      direction: [1, 0],
      tick: 18,
      character: null,
      dummy: 0,
    },
    { type: "missile_end", missile: 1, point: [-250, -16], expired: true, tick: 30, ...player },
    { type: "knockback_end", tick: 38, character: null, dummy: 0 },
  ]);
});

test("an air jump names its character", () => {
  const game = world({}, { max_jumps: 2 });
  game.inputFor(game.addCharacter([0, -300]), Button.Jump);
  assert.deepEqual(game.stepWithEvents(), [
    { type: "jump", air: true, wall: false, tick: 1, character: 1, dummy: null },
  ]);
});

test("each cause has its own type", () => {
  const beside = (block) => ({ blocks: [FLOOR, { rect: [20, -8, 16, 8], ...block }] });
  const press = { kind: "solid", rect: [-200, -60, 800, 16], path: { by: [[0, 60]], speed: 100 } };
  const cases = [
    [beside({ kind: "goal" }), Button.Right, ["goal"]],
    [beside({ kind: "hazard" }), Button.Right, ["hazard", "respawn"]],
    [beside({ kind: "spring", power: 900 }), Button.Right, ["spring"]],
    [{ blocks: [], bounds: [-50, -50, 100, 55] }, 0, ["fell", "respawn"]],
    [{ blocks: [FLOOR, press] }, 0, ["crush", "respawn"]],
    [{}, Button.Dash, ["dash"]],
  ];
  for (const [level, buttons, expected] of cases) {
    const game = world(level, { dash_speed: 500 });
    game.input(buttons);
    const types = game.stepWithEvents(10).map(({ type }) => type);
    assert.deepEqual([...new Set(types.filter((type) => !type.startsWith("contact")))], expected);
  }
});
