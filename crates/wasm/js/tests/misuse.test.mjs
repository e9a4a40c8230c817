import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, FLOOR, scene, World, world } from "./fixtures.mjs";

const names = (field) => (error) => error instanceof Error && error.message.startsWith(`${field}: `);

/** Checks that `misuse` is refused by name, and that the world then plays as an untouched one does. */
function refused(field, misuse) {
  const [game, twin] = [world(), world()];
  assert.throws(() => misuse(game), names(field), `${misuse}`);
  for (const each of [game, twin]) {
    each.input(Button.Right | Button.Jump);
    each.step(10);
  }
  assert.deepEqual([game.snapshot(), game.tuning], [twin.snapshot(), twin.tuning]);
}

test("what is not a finite number is refused wherever it goes", () => {
  for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, "1", null]) {
    refused("buttons", (game) => game.input(bad));
    refused("stick", (game) => game.input(0, bad));
    refused("ticks", (game) => game.step(bad));
    refused("tuning.gravity", (game) => game.tune({ run_speed: 1, gravity: bad }));
    refused("position", (game) => game.addCharacter([0, bad]));
    refused("velocity", (game) => game.push([bad, 0]));
    refused("at", (game) => game.fire({ at: [bad, 0] }));
    refused("heading", (game) => game.fire({ at: [0, 0], heading: bad }));
    refused("target", (game) => game.fire({ at: [0, 0], target: bad }));
    refused("id", (game) => game.removeMissile(bad));
    refused("position", (game) => game.setPosition([bad, 0]));
    refused("velocity", (game) => game.setVelocity([bad, 0]));
    refused("spawn", (game) => game.setSpawn([bad, 0]));
    refused("speed", (game) => game.launch(bad));
    refused("count", (game) => game.setItem("coin", bad));
    refused("by", (game) => game.moveBlock(0, [bad, 0]));
    refused("enabled", (game) => game.setBlockEnabled(0, bad));
    refused("collects", (game) => game.addCharacter([0, 0], { collects: bad }));
    refused("tuning.gravity", (game) => game.addCharacter([0, 0], { tuning: { gravity: bad } }));
    refused("tuning.gravity", (game) => game.tuneCharacter({ gravity: bad }));
    refused("block.rect[2]", (game) => game.addBlock({ kind: "solid", rect: [0, 0, bad, 1] }));
    refused("from", (game) => game.castRay([bad, 0], [0, 0]));
    refused("by", (game) => game.castRay([0, 0], [0, bad]));
    refused("size", (game) => game.castBox([0, 0], [bad, 1], [0, 0]));
    refused("topLeft", (game) => game.blocksNear([bad, 0], [1, 1]));
  }
  refused("sticks[0]", (game) => game.inputAll(Uint8Array.of(Button.Jump), Float64Array.of(Number.NaN)));
});

test("a bad scene is refused by field, also where null would be allowed", () => {
  const cases = {
    "level.launchers[0].every": scene({ launchers: [{ at: [0, 0], every: Number.NaN }] }),
    "level.blocks[1].rect[2]": scene({ blocks: [FLOOR, { kind: "solid", rect: [0, 0, 1 / 0, 1] }] }),
    "level.blocks[0].kind": scene({ blocks: [{ ...FLOOR, kind: "sold" }] }),
    "tuning.gravity": scene({}, { gravity: -1 }),
    version: { ...scene(), version: 99 },
    "level.bonuds": scene({ bonuds: [0, 0, 1, 1] }),
    "level.spawn": scene({ spawn: [0, 0, 0] }),
    "inputs[0].ticks": { ...scene(), inputs: [{ ticks: 1.5 }] },
    "inputs[0].hold[1]": { ...scene(), inputs: [{ ticks: 1, hold: ["left", 7] }] },
    "changes[0].fire.target": { ...scene(), changes: [{ tick: 1, fire: { at: [0, 0], target: 3 } }] },
    scene: '{"version": 1',
  };
  for (const [field, bad] of Object.entries(cases)) assert.throws(() => new World(bad), names(field));
  assert.throws(() => new World(), names("scene"));
  assert.throws(() => new World({ version: 99, levels: [] }), /update Hangtime/);
  assert.throws(() => world().tune({ gravty: 1 }), /did you mean "gravity"/);
});

test("what JSON would silently change is refused by its path", () => {
  for (const bad of [
    new Map([["gravity", 1]]),
    new Set(),
    new Date(0),
    Promise.resolve(),
    () => 1,
    1n,
    Symbol(),
  ]) {
    refused("tuning", (game) => game.tune(bad));
    refused("tuning.gravity", (game) => game.tune({ gravity: bad }));
    refused("level.blocks[1].needs", () =>
      world({ blocks: [FLOOR, { ...FLOOR, kind: "door", needs: bad }] }),
    );
  }
  refused("level.spawn[1]", () => world({ spawn: [0, undefined] }));
  const endless = {};
  endless.gravity = endless;
  refused("tuning", (game) => game.tune(endless));
});

test("a key that would be ignored is refused", () => {
  refused("shot", (game) => game.fire({ at: [0, 0], angle: 90 }));
  refused("options", (game) => game.addCharacter([0, 0], { run_speed: 60 }));
  refused("options", (game) => game.addCharacter([0, 0], new Map()));
  refused("block.colour", (game) => game.addBlock({ ...FLOOR, colour: "red" }));
  refused("item", (game) => game.setItem(7, 1));
});

test("an exception in an argument reaches the caller, and harms no world", () => {
  const game = world();
  const throwing = (key) => Object.defineProperty({}, key, { enumerable: true, get: () => assert.fail(key) });
  for (let count = 0; count < 500; count++) {
    assert.throws(() => game.tune(throwing("gravity")), { message: "gravity" });
    assert.throws(() => new World(throwing("level")), { message: "level" });
    assert.throws(() => game.fire(throwing("at")), { message: "at" });
  }
  game.step();
  assert.deepEqual([game.tick, world().tick], [1, 0]);
});

test("counts and indices must be whole and in range", () => {
  for (const bad of [-1, 0.5, 2 ** 32]) {
    refused("ticks", (game) => game.step(bad));
    refused("ticks", (game) => game.stepWithEvents(bad));
    refused("buttons", (game) => game.input(bad));
  }
  for (const bad of [-1, 0.5, 1, 2 ** 32, "0"]) {
    refused("character", (game) => game.character(bad));
    refused("character", (game) => game.inputFor(bad, 0));
    refused("character", (game) => game.supports(bad));
    refused("character", (game) => game.push([1, 0], bad));
    refused("character", (game) => game.removeCharacter(bad));
    refused("character", (game) => game.respawn(bad));
    for (const call of ["block", "blockOffset", "isBlockEnabled", "crumbleProgress", "removeBlock"]) {
      refused("id", (game) => game[call](bad));
    }
    refused("id", (game) => game.moveBlock(bad, [1, 0]));
    refused("id", (game) => game.setBlockEnabled(bad, false));
  }
  refused("character", (game) => game.removeCharacter(0));
  refused("target", (game) => game.fire({ at: [0, 0], target: 0 }));
  refused("position", (game) => game.addCharacter([2e6, 0]));
  refused("size", (game) => game.castBox([0, 0], [-1, 1], [0, 0]));
});

test("arrays must be of the right kind and length", () => {
  refused("buttons", (game) => game.inputAll([1]));
  refused("buttons.length", (game) => game.inputAll(new Uint8Array(2)));
  refused("sticks.length", (game) => game.inputAll(new Uint8Array(1), new Float64Array(0)));
  refused("into", (game) => game.readCharacters(new Float32Array(5)));
  refused("into.length", (game) => game.readCharacters(new Float64Array(4)));
  refused("velocity", (game) => game.push({ x: 1, y: 0 }));
  refused("at", (game) => game.fire());
});

test("a foreign, cut or altered snapshot is refused", () => {
  const saved = world().snapshot();
  refused("snapshot", (game) => game.restore(world({ spawn: [1, 0] }).snapshot()));
  refused("snapshot", (game) => game.restore([...saved]));
  for (let index = 0; index < saved.length; index++) {
    refused("snapshot", (game) => game.restore(saved.subarray(0, index)));
    refused("snapshot", (game) => game.restore(saved.with(index, saved[index] ^ 4)));
  }
});

test("a freed world says so, and may be freed again", () => {
  const game = world();
  game.free();
  game.free();
  for (const use of [() => game.step(), () => game.player, () => game.snapshot()]) {
    assert.throws(use, /used after free/);
  }
});

test("a world needs init, which may be tried again after it fails", async () => {
  const fresh = await import("../../../../pkg/hangtime.js?fresh");
  assert.throws(() => new fresh.World(scene()), names("init"));
  await assert.rejects(fresh.default(new Uint8Array(8)), names("init"));
  await Promise.all([fresh.default(), fresh.default()]);
  assert.equal(new fresh.World(scene()).tick, 0);
});
