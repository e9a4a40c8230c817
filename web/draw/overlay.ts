// What the core sees: hitboxes, supports, contact normals, velocities and the missiles' vectors.

import { signal } from "@preact/signals";
import { readContacts } from "../core/frame";
import type { Point } from "../core/scene";
import { core, tuning } from "../state/work";
import type { View } from "./layers";
import { arrow, disc, faded, label, line, ring } from "./pen";
import { addOutline } from "./placed";
import { placedNear } from "./terrain";

/** An arrow is as long as the way gone in this time, in seconds. */
const ARROW_TIME = 0.15;
const MOST_MISSILES = 100;

export const overlayShown = signal(false);

export function drawOverlay(view: View): void {
  if (!overlayShown.peek()) return;
  const { ctx, colours, px } = view;
  const { player, dummies } = view.frame;
  const middle: Point = [player.x, player.y - player.height / 2];
  const velocity = (from: Point, vx: number, vy: number, colour: string) =>
    arrow(view, from, [vx * ARROW_TIME, vy * ARROW_TIME], colour);

  const contacts = readContacts(core.peek());
  for (const placed of placedNear(view.area, view.level, view.blend) ?? []) {
    if (placed.absent) continue;
    const supports = contacts.some(({ id, support }) => support && id === placed.id);
    ctx.beginPath();
    addOutline(ctx, placed);
    [ctx.strokeStyle, ctx.lineWidth] = supports ? [colours.good, 3 * px] : [colours.muted, px];
    ctx.stroke();
  }
  [ctx.strokeStyle, ctx.lineWidth] = [colours.text, 1.5 * px];
  ctx.strokeRect(player.x - player.width / 2, player.y - player.height, player.width, player.height);

  for (const { id, x, y, normalX, normalY, support } of contacts) {
    const colour = support ? colours.good : colours.warn;
    arrow(view, [x, y], [normalX * 24 * px, normalY * 24 * px], colour);
    disc(view, [x, y], 3 * px, colour);
    if (support) label(view, `#${id}`, [x, y], colour, 14);
  }
  velocity(middle, player.vx, player.vy, colours.ghost);
  velocity(middle, player.pushX, player.pushY, colours.missile);
  for (const { x, y, vx, vy } of dummies) velocity([x, y], vx, vy, colours.missile);

  for (const { x, y, dx, dy, speed, target } of view.missiles.slice(0, MOST_MISSILES)) {
    const dummy = dummies[target];
    faded(view, 0.5, () =>
      line(view, [[x, y], dummy ? [dummy.x, dummy.y] : middle], colours.missile, 1, [3, 5]),
    );
    ring(view, [x, y], tuning.peek().missile_radius, colours.text, 1);
    velocity([x, y], dx * speed, dy * speed, colours.missile);
  }
}
