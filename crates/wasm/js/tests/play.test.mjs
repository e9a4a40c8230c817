import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, CharacterRow, FLOOR, Flag, MissileRow, rounded, scene, World, world } from "./fixtures.mjs";

test("a held jump follows the parabola, and an earlier reading stays as it was", () => {
  const game = world();
  const start = game.player;
  game.input(Button.Right | Button.Jump);
  game.step(20);
  const { x, y, vx, grounded } = game.player;
  assert.deepEqual(rounded([x, y, vx, grounded, game.tick]), [80, -100, 240, false, 20]);
  assert.deepEqual([start.x, start.y, start.grounded], [0, 0, true]);
  assert.deepEqual(structuredClone(start), start);
});

test("a press that is released before the step still jumps", () => {
  const game = world();
  game.input(Button.Jump);
  game.input(0);
  game.step();
  assert.ok(game.player.y < 0);
});

test("half a stick runs at half speed", () => {
  const game = world();
  game.input(0, -0.5);
  game.step(60);
  assert.deepEqual(rounded([game.player.x, game.player.facing]), [-120, -1]);
});

test("the text of a scene file plays as the object does", () => {
  const text = `\ufeff${JSON.stringify(scene(), null, 2).replaceAll("\n", "\r\n")}`;
  assert.equal(new World(text).stateHash(), world().stateHash());
});

test("a field that is undefined is not there, and every part of the format is read", () => {
  const source = { file: "a.tmx", roles: ["x=solid"], goal: { at: [1, 2] }, whole_tiles: true };
  const changes = [{ tick: 1, tuning: { gravity: 5 }, edit: { blocks: { at: 0, remove: 1, insert: [] } } }];
  const full = { ...scene({ bounds: null, dummies: undefined }), name: "Höhle", source, changes };
  new World(full).restore(world().snapshot());
  assert.equal(new World({ ...full, source: { ...source, goal: "right_edge" } }).tick, 0);
});

test("tuning acts on the next tick and keeps the other values", () => {
  const game = world();
  game.tune({ gravity: 900, missile_guidance: "turn" });
  game.input(Button.Jump);
  game.step(40);
  assert.equal(rounded(game.player.y), -200);
  const { gravity, jump_power, missile_guidance } = game.tuning;
  assert.deepEqual([gravity, jump_power, missile_guidance, game.tickRate], [900, 600, "turn", 60]);
});

test("a snapshot is plain bytes, which another world of the level replays to the same bits", () => {
  const level = { launchers: [{ at: [-100, -200], every: 0.25 }] };
  const [first, second] = [world(level), world(level)];
  first.addCharacter([50, -50]);
  first.input(Button.Right);
  first.step(30);
  const saved = first.snapshot();
  first.step(100);
  assert.equal(saved.constructor, Uint8Array);
  assert.notEqual(second.stateHash(), first.stateHash());
  assert.deepEqual(first.snapshot(new Uint8Array(5000)), first.snapshot());
  second.restore(Buffer.from(saved));
  second.inputFor(1, 0);
  second.step(100);
  assert.equal(second.stateHash(), first.stateHash());
});

test("characters are added, driven, read and removed in bulk", () => {
  const game = world();
  assert.deepEqual([game.addCharacter([100, 0]), game.addCharacter([200, 0])], [1, 2]);
  game.inputAll(Uint8Array.of(Button.Left, Button.Jump, 0), Float64Array.of(0, 0, 0.25));
  game.step(10);
  assert.deepEqual(rounded([...game.readCharacters()]), [
    ...[-40, 0, -240, 0, Flag.Grounded | Flag.FacingLeft],
    ...[100, -75, 0, -300, 0],
    ...[210, 0, 60, 0, Flag.Grounded],
  ]);
  game.removeCharacter(0);
  assert.deepEqual(rounded([game.characterCount, game.player.x, game.character(1).x]), [2, 100, 210]);
  const into = new Float64Array(100);
  assert.equal(game.readCharacters(into).length, 2 * CharacterRow.Length);
  assert.equal(into[CharacterRow.X], 100);
});

test("each flag of a character shows its own state", () => {
  const box = (kind, rect) => ({ blocks: [FLOOR, { kind, rect }] });
  const cases = {
    ceiling: [box("solid", [-20, -40, 40, 8]), 0],
    wallLeft: [box("solid", [-16, -40, 8, 40]), 0],
    wallRight: [box("solid", [8, -40, 8, 40]), 0],
    climbing: [box("ladder", [-8, -80, 16, 80]), Button.Up],
    dashing: [{}, Button.Dash],
    finished: [box("goal", [-8, -16, 16, 16]), 0],
    stunned: [{}, 0],
  };
  for (const [flag, [level, buttons]] of Object.entries(cases)) {
    const game = world(level, { climb_speed: 100, dash_speed: 500, hit_stun: 1 });
    if (flag === "stunned") game.push([10, 0]);
    game.input(buttons);
    game.step();
    assert.deepEqual(
      Object.keys(cases).filter((name) => game.player[name]),
      [flag],
    );
  }
});

test("missiles are fired, read and removed by id", () => {
  const game = world({ dummies: [{ at: [300, -100], radius: 10 }] });
  const ids = [game.fire({ at: [-200, -16] }), game.fire({ at: [300, -300], heading: 90, target: 0 })];
  game.step(10);
  const rows = [...[-150, -16, 1, 0, ids[0]], ...[300, -250, 0, 1, ids[1]]];
  assert.deepEqual(rounded([...game.readMissiles()]), rows);
  assert.deepEqual([game.removeMissile(ids[0]), game.removeMissile(ids[0])], [true, false]);
  assert.equal(game.readMissiles()[MissileRow.Id], ids[1]);
  game.clearMissiles();
  assert.equal(game.missileCount, 0);
  assert.deepEqual(game.dummies, [{ x: 300, y: -100, vx: 0, vy: 0, radius: 10 }]);
});

test("a push carries its speed squared over twice the resistance", () => {
  const game = world();
  game.push([600, 0], game.addCharacter([10, 0]));
  game.step(30);
  assert.deepEqual(rounded([game.player.x, game.character(1).x]), [0, 110]);
});

test("casts find blocks and the level's sides", () => {
  const game = world({ bounds: [-100, -100, 200, 200] });
  const floor = { fraction: 0.5, position: [0, 0], normal: [0, -1], id: 0 };
  assert.deepEqual(rounded(game.castRay([0, -50], [0, 100])), floor);
  const side = { fraction: 0.45, position: [90, -50], normal: [-1, 0], id: null };
  assert.deepEqual(rounded(game.castBox([0, -50], [20, 20], [200, 0])), side);
  assert.equal(game.castRay([0, -50], [0, 10]), null);
});

test("supports and nearby blocks come once each, with where a moving one is", () => {
  const notched = [
    [0, 0],
    [20, 0],
    [30, 8],
    [40, 0],
    [40, 16],
    [0, 16],
  ];
  const blocks = [
    { kind: "solid", rect: [-50, 0, 50, 16] },
    { kind: "solid", polygon: notched },
    { kind: "solid", rect: [60, 0, 16, 16], path: { by: [[0, -200]], speed: 100 } },
    { kind: "solid", rect: [900, 0, 16, 16] },
  ];
  const game = world({ blocks });
  game.step(30);
  assert.deepEqual(game.supports(), [0, 1]);
  assert.deepEqual(rounded(game.blocksNear([-100, -100], [200, 200])), [
    { id: 0, offset: [0, 0] },
    { id: 1, offset: [0, 0] },
    { id: 2, offset: [0, -50] },
  ]);
});

test("what was read, and reading, outlive a growth of memory", () => {
  const game = world();
  game.input(Button.Right);
  game.step(10);
  const [rows, saved, player] = [game.readCharacters(), game.snapshot(), game.player];
  const blocks = Array.from({ length: 50_000 }, (_, index) => ({ kind: "solid", rect: [index, 9, 1, 1] }));
  world({ blocks }).free();
  assert.deepEqual([game.player, game.readCharacters()], [player, rows]);
  game.step(10);
  game.restore(saved);
  assert.deepEqual(rounded([game.player.x, rows[CharacterRow.X]]), [40, 40]);
});
