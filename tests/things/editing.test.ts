// The editor's changes to a block, each judged by the real core.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Playground } from "../../web/core/wasm";
import { BRUSHES } from "../../web/editor/brushes";
import { drawn } from "../../web/editor/changes";
import { asKind, KINDS } from "../../web/editor/kinds";
import { withLoop, withoutStop, withStop, withTiming } from "../../web/editor/paths";

const USUAL = { springPower: 800, item: "key", grid: 16 };
const rect = [0, 0, 32, 32];

/** Throws if the core refuses the block. */
function build(block) {
  new Playground(JSON.stringify({ version: 2, level: { spawn: [0, -100], blocks: [block] } })).free();
}

test("each brush draws a block that the core takes, as a box and as a slope", () => {
  for (const brush of Object.values(BRUSHES)) {
    for (const shape of ["box", "slope"]) {
      const block = drawn(brush.fields(16), shape, [0, 0], [64, -32], USUAL);
      expect(block).toMatchObject(brush.fields(16));
      build(block);
    }
  }
});

test("any kind becomes any other, and keeps its name, shape and path", () => {
  const shared = { name: "it", rect, path: { by: [[64, 0]], speed: 10 } };
  const blocks = [
    { kind: "solid", ground: false, crumble: { after: 1 }, grip: 0.2, belt: 60 },
    { kind: "spring", power: 5 },
    { kind: "ladder", through: true },
    { kind: "pickup", item: "gem" },
    { kind: "goal", needs: { gem: 0 } },
    { kind: "door", needs: { gem: 2 } },
    { kind: "teleport", to: [5, 5], button: "up" },
  ].map((block) => ({ ...block, ...shared }));
  for (const block of blocks) {
    expect(asKind(block, block.kind, USUAL)).toEqual(block);
    for (const kind of Object.keys(KINDS)) {
      expect(asKind(block, kind, USUAL)).toMatchObject({ kind, ...shared });
      build(asKind(block, kind, USUAL));
    }
  }
});

test("a field that both kinds have is kept", () => {
  expect(asKind({ kind: "door", rect, needs: { gem: 2 } }, "goal", USUAL).needs).toEqual({ gem: 2 });
  expect(asKind({ kind: "solid", rect, belt: 60 }, "one_way", USUAL).belt).toBe(60);
});

test("a path stays valid through any edits", () => {
  const edit = fc.constantFrom(
    (path) => withStop(path, [128, 0]),
    (path) => withStop(path, [0, 0]),
    (path) => withoutStop(path) ?? path,
    (path) => withLoop(path, !path.loop),
    (path) => withTiming(path, !path.seconds),
  );
  const staysValid = fc.property(fc.array(edit), fc.constantFrom(0, 80, 100_000), (edits, speed) => {
    const path = edits.reduce((before, apply) => apply(before), { by: [[0, -64]], speed });
    build({ kind: "solid", rect, path });
  });
  fc.assert(staysValid, { seed: 1 });
});

test("a timed path keeps the times that were typed", () => {
  const path = { by: [[160, 0]], speed: 80, seconds: [7] };
  expect(withLoop(withStop(path, [0, 0]), true).seconds).toEqual([7, 1, 2]);
});
