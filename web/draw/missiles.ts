// Missiles and their tails.

import type { Point } from "../core/scene";
import { tuning } from "../state/design";
import { cursor, tickListeners } from "../state/transport";
import { addDart } from "./figures";
import type { View } from "./layers";
import { faded, isInView, trace } from "./pen";

/** Past this many missiles, a tail is a short straight streak. */
const MOST_TAILS = 60;
const TAIL_POINTS = 26;

/** The last places of each missile, by id, the oldest first. */
let tails = new Map<number, Point[]>();
let tailsTick = 0;

tickListeners.push((_, { missiles }) => {
  const followed = missiles.length > MOST_TAILS ? [] : missiles;
  tails = new Map(
    followed.map(({ id, x, y }) => [id, [...(tails.get(id) ?? []).slice(1 - TAIL_POINTS), [x, y]]]),
  );
  tailsTick = Number.NaN;
});

export function drawMissiles(view: View): void {
  const { ctx, colours } = view;
  // After a seek they would lead to where the missiles no longer are.
  if (!Number.isNaN(tailsTick) && tailsTick !== cursor.peek()) tails.clear();
  tailsTick = cursor.peek();

  const size = Math.max(
    Math.min(tuning.peek().missile_radius, 7 * view.detail),
    3 * view.detail,
    2 * view.px,
  );
  const [darts, near, far] = [new Path2D(), new Path2D(), new Path2D()];
  for (const missile of view.frame.missiles) {
    const { x, y, dx, dy } = missile;
    const tail = tails.get(missile.id);
    if (!tail && !isInView(view, x, y, 6 * size)) continue;
    addDart(darts, missile, size);
    const points: Point[] = tail
      ? [...tail.slice(0, -1), [x, y]]
      : [
          [x - 5 * size * dx, y - 5 * size * dy],
          [x, y],
        ];
    trace(near, points.slice(-TAIL_POINTS / 2));
    if (tail) trace(far, points);
  }
  ctx.fillStyle = ctx.strokeStyle = colours.missile;
  for (const [path, width] of [
    [far, 0.45],
    [near, 0.8],
  ] as const) {
    ctx.lineWidth = width * size;
    faded(view, 0.2, () => ctx.stroke(path));
  }
  ctx.fill(darts);
}
