// A flag at the edge of the view that points to the nearest goal, while no goal is in view.

import { Flag } from "../core/frame";
import { boundsOf, distance, type Level, type Point } from "../core/scene";
import { camera } from "./camera";
import type { View } from "./layers";
import { arrow, disc, label, line, ring, trace } from "./pen";
import { placedNear } from "./terrain";

/** Screen pixels: the sign's radius, and how far its middle stays from the sides, the top and the bottom. */
const RADIUS = 13;
const INSET = { side: 34, top: 74, bottom: 40 };

const goalsByLevel = new WeakMap<Level, Point[]>();

function goalsOf(level: Level): Point[] {
  const goals =
    goalsByLevel.get(level) ??
    level.blocks
      .filter(({ kind }) => kind === "goal")
      .map(boundsOf)
      .map(([left, top, width, height]): Point => [left + width / 2, top + height / 2]);
  goalsByLevel.set(level, goals);
  return goals;
}

export function drawSignpost(view: View): void {
  const { area, px, level, frame } = view;
  const goals = goalsOf(level);
  if (goals.length === 0 || frame.player.flags & Flag.finished) return;
  if (placedNear(area, level, view.blend)?.some(({ block }) => block.kind === "goal") ?? true) return;

  const [left, top, width, height] = area;
  const middle: Point = [left + width / 2, top + height / 2];
  const [x, y] = goals.reduce((best, goal) =>
    distance(goal, middle) < distance(best, middle) ? goal : best,
  );
  const bottom = top + height - (INSET.bottom + camera.thumbRoom) * px;
  const at: Point = [
    Math.min(Math.max(x, left + INSET.side * px), left + width - INSET.side * px),
    Math.min(Math.max(y, top + INSET.top * px), bottom),
  ];
  drawSign(view, at, Math.atan2(y - at[1], x - at[0]));
}

function drawSign(view: View, [x, y]: Point, radians: number): void {
  const { ctx, colours, px } = view;
  const at = (across: number, down: number): Point => [x + across * px, y + down * px];
  const [dx, dy] = [Math.cos(radians), Math.sin(radians)];
  label(view, "Goal", [x, y], colours.good, dy > 0.5 ? -RADIUS - 9 : RADIUS + 10);
  arrow(view, [x, y], [dx * 2 * RADIUS * px, dy * 2 * RADIUS * px], colours.goal);
  disc(view, [x, y], RADIUS * px, colours.panel);
  ring(view, [x, y], RADIUS * px, colours.goal, 2);
  line(view, [at(-4, 7), at(-4, -7)], colours.goal);
  ctx.beginPath();
  trace(ctx, [at(-4, -7.5), at(7.5, -3), at(-4, 1.5)]);
  ctx.fillStyle = colours.goal;
  ctx.fill();
}
