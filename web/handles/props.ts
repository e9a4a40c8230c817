// Dragging launchers and dummies, during play or paused.

import { distance, type Level, type Point } from "../core/scene";
import { LAUNCHER_RADIUS } from "../draw/figures";
import type { Grab } from "../input/pointer";
import { frames, level, scale, tryEdit } from "../state/work";

export function grabProp(at: Point, reach: number): Grab | undefined {
  const launchers = level.peek().launchers ?? [];
  const launcher = launchers.findIndex(
    (each) => distance(at, each.at) < LAUNCHER_RADIUS * scale.peek() + reach,
  );
  if (launcher >= 0) return dragging("launchers", launcher);
  const dummy = frames.now.dummies.findIndex(({ x, y, radius }) => distance(at, [x, y]) < radius + reach);
  return dummy >= 0 ? dragging("dummies", dummy) : undefined;
}

function dragging(list: "launchers" | "dummies", index: number): Grab {
  const moved = (before: Level, at: Point): Level => ({
    ...before,
    [list]: before[list]?.map((item, other) => (other === index ? { ...item, at } : item)),
  });
  return {
    cursor: "move",
    move: ([x, y]) => tryEdit(moved(level.peek(), [Math.round(x), Math.round(y)]), "drag"),
  };
}
