import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Button, FLOOR, rounded, world } from "./fixtures.mjs";

const VIEW = [
  [-500, -500],
  [1000, 1000],
];
const drawn = (game) => game.blocksNear(...VIEW).map(({ id }) => id);
const ofType = (events, ...types) => events.filter(({ type }) => types.includes(type));

test("an added block carries the player, and every query sees it until it is gone", () => {
  const game = world({ blocks: [] });
  const raft = { kind: "solid", name: "raft", rect: [-32, 0, 64, 16] };
  const id = game.addBlock(raft);
  for (let tick = 0; tick < 10; tick++) {
    game.moveBlock(id, [4, 0]);
    game.step();
  }
  assert.deepEqual(rounded([game.player.x, game.blockOffset(id), game.block(id)]), [40, [40, 0], raft]);
  const seen = () => [game.supports(), drawn(game), game.castRay([60, -9], [0, 20])?.id];
  assert.deepEqual(seen(), [[id], [id], id]);
  game.setBlockEnabled(id, false);
  assert.deepEqual([game.isBlockEnabled(id), ...seen()], [false, [], [], undefined]);
  game.removeBlock(id);
  assert.throws(() => game.block(id), { message: "id: block 0 was removed" });
  assert.equal(game.addBlock(raft), id + 1);
});

test("a key opens a door, and the events say which", () => {
  const key = { kind: "pickup", item: "key", rect: [20, -8, 8, 8] };
  const coin = { kind: "pickup", name: "first", rect: [40, -8, 8, 8] };
  const door = { kind: "door", name: "gate", needs: { key: 1 }, rect: [60, -64, 8, 64] };
  const game = world({ blocks: [FLOOR, key, coin, door, { kind: "checkpoint", rect: [80, -8, 8, 8] }] });
  assert.deepEqual([game.items, game.checkpoint], [{}, null]);
  game.input(Button.Right);
  const events = ofType(game.stepWithEvents(30), "pickup", "door");
  assert.deepEqual(
    events.map(({ id, item, name }) => [id, item, name]),
    [
      [1, "key", undefined],
      [3, undefined, "gate"],
      [2, "coin", "first"],
    ],
  );
  assert.deepEqual([game.items, drawn(game), game.checkpoint], [{ coin: 1, key: 1 }, [0, 4], 4]);
  game.setItem("key", 0);
  game.setBlockEnabled(3, true);
  game.respawn();
  assert.deepEqual([game.items, drawn(game), game.player.x], [{ coin: 1 }, [0, 3, 4], 84]);
});

test("a crumbling block's progress runs from 0 to 1", () => {
  const game = world({ blocks: [{ ...FLOOR, crumble: { after: 0.5 } }] });
  const progress = [0, 16, 15].map((ticks) => {
    game.step(ticks);
    return game.crumbleProgress(0);
  });
  assert.deepEqual([progress, game.isBlockEnabled(0)], [[0, 0.5, 1], false]);
});

test("a character is placed, sped, launched and respawned by its index", () => {
  const game = world();
  const other = game.addCharacter([50, 0]);
  const state = () => rounded(["x", "y", "vy"].map((key) => game.character(other)[key]));
  game.launch(600, other);
  game.step(20);
  assert.deepEqual(state(), [50, -100, 0]);
  game.setPosition([70, -200], other);
  game.setVelocity([0, 30], other);
  assert.deepEqual(state(), [70, -200, 30]);
  game.setSpawn([300, 0]);
  game.respawn(other);
  assert.deepEqual([state(), game.player.x], [[300, 0, 0], 0]);
});

test("a character has a tuning and a body of its own, and collects only if it is told to", () => {
  const game = world({ blocks: [FLOOR, { kind: "pickup", rect: [100, -8, 8, 8] }] }, { crouch_height: 12 });
  const wide = game.addCharacter([630, 0], { tuning: { body_width: 80, run_speed: 60 } });
  game.addCharacter([104, 0]);
  game.input(Button.Down);
  game.inputFor(wide, Button.Left);
  game.step(5);
  const { crouching, height } = game.player;
  assert.deepEqual([crouching, height, game.items, game.supports(wide)], [true, 12, {}, [0]]);
  assert.deepEqual(rounded([game.character(wide).x, game.character(wide).width]), [625, 80]);
  game.tuneCharacter({}, wide);
  game.addCharacter([104, 0], { collects: true });
  game.step();
  assert.deepEqual([game.character(wide).width, game.items], [game.tuning.body_width, { coin: 1 }]);
});

test("a snapshot goes back across edits, in another world too", () => {
  const [game, other] = [world(), world()];
  const id = game.addBlock({ kind: "one_way", rect: [0, -40, 64, 8] });
  game.setItem("gem", 3);
  const [saved, hash] = [game.snapshot(), game.stateHash()];
  game.removeBlock(id);
  game.removeBlock(0);
  for (const each of [game, other]) {
    each.restore(saved);
    assert.deepEqual([drawn(each), each.items, each.stateHash()], [[0, id], { gem: 3 }, hash]);
  }
});

test("removals that wait to be made together cannot be told from those made at once", () => {
  const calls = [
    (game, n) => game.addCharacter([n, 0]),
    (game, n) => game.addCharacter([n, -50], { tuning: { body_width: 1 + n } }),
    (game, n) => game.characterCount > 1 && game.removeCharacter(n % game.characterCount),
    (game, n) => game.character(n % game.characterCount),
    (game, n) => game.launch(n, n % game.characterCount),
    (game, n) => game.inputFor(n % game.characterCount, Button.Left),
    (game, n) => game.fire({ at: [n, -300] }),
    (game, n) => game.removeMissile(n % 16),
    (game, n) => (n < 10 ? game.stepWithEvents() : game.missileCount),
  ];
  const script = fc.array(fc.tuple(fc.constantFrom(...calls), fc.nat(99)), {
    minLength: 200,
    maxLength: 200,
  });
  const property = fc.property(script, (steps) => {
    const [waiting, eager] = [world(), world()];
    for (const [call, n] of steps) {
      assert.deepEqual(call(waiting, n), call(eager, n));
      eager.step(0);
    }
    assert.deepEqual(waiting.snapshot(), eager.snapshot());
  });
  fc.assert(property, { seed: 1 });
});
