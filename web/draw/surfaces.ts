// What a floor does to the feet: ice, sticky ground, belts and crumbling.

import type { Point } from "../core/scene";
import { faded, type Pen, stepsInView, trace } from "./pen";
import {
  across,
  dashOutline,
  fillTop,
  outlineOf,
  type Placed,
  placedBounds,
  placedCorners,
  within,
} from "./placed";

/** In details: how deep a coat of ice or a belt is, and how far apart its marks are. */
const COAT = 8;
const MARK_SPACING = 16;

export function drawSurface(pen: Pen, placed: Placed, time: number): void {
  const { grip = 1, belt = 0 } = placed.block;
  if (grip === 1 && belt === 0) return;
  const { colours, detail } = pen;
  const depth = Math.min(COAT * detail, placedBounds(placed)[3]);
  const coat = grip < 1 ? colours.ice : grip > 1 ? colours.door : colours.belt;
  fillTop(pen, placed, depth, coat);
  const way = Math.sign(belt) * 2 * detail;
  const chevron: Point[] = [
    [-way, 0.25 * depth],
    [way, 0.5 * depth],
    [-way, 0.75 * depth],
  ];
  const glint: Point[] = [
    [2 * detail, 0.28 * depth],
    [-2 * detail, 0.72 * depth],
  ];
  const stud: Point[] = [
    [-detail / 2, 0.5 * depth],
    [detail / 2, 0.5 * depth],
  ];
  if (belt) markTop(pen, placed, chevron, belt * time, grip < 1 ? colours.belt : colours.spring);
  else markTop(pen, placed, grip < 1 ? glint : stud, 0, "#fff");
}

/** Repeats `mark` along each edge that faces up, moved on by `shift`. */
function markTop(pen: Pen, placed: Placed, mark: Point[], shift: number, colour: string): void {
  const { ctx, detail } = pen;
  const step = Math.max(MARK_SPACING * detail, 6 * pen.px);
  const points = placedCorners(placed);
  // Counted from the block's own place, so that the marks of flush blocks line up.
  const phase = shift + placed.offset[0];
  const marks = new Path2D();
  for (const [index, [left, leftY]] of points.entries()) {
    const [right, rightY] = points[(index + 1) % points.length] as Point;
    if (right <= left) continue;
    const first = phase + Math.floor((left - phase) / step) * step;
    for (const x of across(pen, first, right + step - first, step))
      trace(
        marks,
        mark.map(([dx, dy]) => [x + dx, leftY + ((rightY - leftY) * (x + dx - left)) / (right - left) + dy]),
      );
  }
  ctx.strokeStyle = colour;
  ctx.lineWidth = 1.6 * detail;
  within(pen, placed, () => ctx.stroke(marks));
}

/** The block, trembling the more the nearer it is to giving way. */
export function shaken({ detail }: Pen, placed: Placed, time: number): Placed {
  const { block, offset, due } = placed;
  if (due === undefined) return placed;
  const size = (2 - due / (block.crumble?.after || 1)) * detail;
  return {
    ...placed,
    offset: [offset[0] + size * Math.sin(time * 70), offset[1] + 0.4 * size * Math.sin(time * 97)],
  };
}

/** They widen once the block has been stood on. */
export function drawCracks(pen: Pen, placed: Placed): void {
  const { ctx, detail, area } = pen;
  const [left, top, width, height] = placedBounds(placed);
  const step = width / Math.max(2, Math.round(width / Math.max(18 * detail, 12 * pen.px)));
  const zig = Math.max(5 * detail, 5 * pen.px);
  const cracks = new Path2D();
  for (const x of across(pen, left + step, width - step, step)) {
    const ys = [...stepsInView(top, top + height + zig, zig, area[1], area[3])];
    const sway = (y: number) => Math.sin(Math.round((y - top) / zig) * 2.4 + (x - left) / detail);
    trace(
      cracks,
      ys.map((y) => [x + 2.6 * detail * sway(y), y]),
    );
  }
  ctx.strokeStyle = pen.colours.sky;
  ctx.lineWidth = (placed.due === undefined ? 1.1 : 2.2) * detail;
  within(pen, placed, () => ctx.stroke(cracks));
}

/** One that will come back leaves an outline, which fills as its time comes. */
export function drawCrumbled(pen: Pen, placed: Placed): void {
  if (placed.due === undefined) return;
  const progress = 1 - placed.due / (placed.block.crumble?.back || 1);
  faded(pen, 0.3 * progress, () => pen.ctx.fill(outlineOf([placed])));
  dashOutline(pen, placed, pen.colours.crumble);
}
