// Each edit, as a function from one level to the next.

import {
  around,
  type Block,
  type Dummy,
  type Launcher,
  type Level,
  type Point,
  type Rect,
} from "../core/scene";
import { asKind, type Usual } from "./kinds";
import type { Selection, Shape } from "./state";

interface Items {
  blocks: Block;
  launchers: Launcher;
  dummies: Dummy;
}

export function changed<List extends keyof Items>(
  level: Level,
  list: List,
  index: number,
  change: Partial<Items[List]>,
): Level {
  const items = (level[list] ?? []) as readonly Items[List][];
  return { ...level, [list]: items.map((item, other) => (other === index ? { ...item, ...change } : item)) };
}

export function replaced(level: Level, index: number, block: Block): Level {
  return { ...level, blocks: level.blocks.with(index, block) };
}

/** The level with the item, and the selection of it. */
export function added<List extends keyof Items>(
  level: Level,
  list: List,
  item: Items[List],
): [Level, Selection] {
  const items = (level[list] ?? []) as readonly Items[List][];
  return [
    { ...level, [list]: [...items, item] },
    { list, index: items.length },
  ];
}

export function removed(level: Level, { list, index }: Selection): Level {
  if (index === undefined) return list === "bounds" ? { ...level, bounds: undefined } : level;
  const rest = { ...level, [list]: level[list]?.filter((_, other) => other !== index) };
  if (list !== "dummies") return rest;
  // Launchers that chased it turn to the player, and the others keep their dummy.
  const retarget = (target?: number) =>
    target === undefined || target === index ? undefined : target - Number(target > index);
  return {
    ...rest,
    launchers: level.launchers?.map((launcher) => ({ ...launcher, target: retarget(launcher.target) })),
  };
}

export function moved(level: Level, { list, index }: Selection, [dx, dy]: Point): Level {
  const point = ([x, y]: Point): Point => [x + dx, y + dy];
  const rect = ([left, top, width, height]: Rect): Rect => [left + dx, top + dy, width, height];
  if (index === undefined)
    return list === "spawn"
      ? { ...level, spawn: point(level.spawn) }
      : { ...level, bounds: level.bounds && rect(level.bounds) };
  const item = level[list]?.[index];
  if (!item) return level;
  if ("at" in item) return changed(level, list, index, { at: point(item.at) });
  return changed(level, "blocks", index, {
    rect: item.rect && rect(item.rect),
    polygon: item.polygon?.map(point),
  });
}

export function duplicated(
  level: Level,
  { list, index }: Selection,
  by: Point,
): [Level, Selection] | undefined {
  const item = index === undefined ? undefined : level[list]?.[index];
  if (!item || index === undefined) return undefined;
  const [next, copy] = added(level, list, item);
  return [moved(next, copy, by), copy];
}

/** A block between two corners. A slope runs along the line from one to the other. */
export function drawn(fields: Block, shape: Shape, from: Point, to: Point, usual: Usual): Block {
  const [high, low] = from[1] < to[1] ? [from, to] : [to, from];
  const outline: Partial<Block> =
    shape === "box" ? { rect: around([from, to]) } : { polygon: [low, high, [high[0], low[1]]] };
  return asKind({ ...fields, ...outline }, fields.kind, usual);
}
