// The paths of a paused run, with ghost poses and the missiles' tracks.

import { Happened, Trail } from "../core/frame";
import type { Tuning } from "../core/scene";
import { about, pinned } from "../state/design";
import { cursor, mode, trails } from "../state/transport";
import { addDart, drawFigure, type Figure } from "./figures";
import type { View } from "./layers";
import { disc, faded, isInView, label, ring } from "./pen";

/** A long trail is thinned to this many points, and this many poses and missile samples are drawn. */
const MOST_POINTS = 6000;
const MOST_POSES = 70;
const MOST_SAMPLES = 2500;
/** Seconds between two ghost poses. */
const POSE_INTERVAL = 0.2;

const paths = new WeakMap<Trail, Path2D>();

export function drawTrails(view: View): void {
  if (mode.peek() === "live") return;
  const { colours } = view;
  const { recorded, retuned, pinned: compared } = trails.peek();
  const main = retuned ?? recorded;
  if (retuned && recorded && !compared)
    faded(view, 0.75, () => stroke(view, recorded, colours.muted, 1.5, [2, 6]));
  if (compared) {
    stroke(view, compared, colours.ghost, 2, [7, 5]);
    drawPoses(view, compared, colours.ghost, pinned.peek());
    drawPinnedNow(view, compared);
  }
  if (!main) return;
  drawMissileTracks(view, main);
  drawPoses(view, main, colours.hero);
  stroke(view, main, colours.hero, 2.5);
  drawMarks(view, main);
}

function stroke({ ctx, px }: View, trail: Trail, colour: string, width: number, dash: number[] = []): void {
  let path = paths.get(trail);
  if (!path) {
    path = new Path2D();
    const stride = Math.ceil(trail.length / MOST_POINTS);
    for (let index = 0; index < trail.length; index++) {
      if (trail.flags(index) & Trail.BREAK) path.moveTo(trail.x(index), trail.y(index));
      else if (index % stride === 0 || trail.flags(index) & Happened.land)
        path.lineTo(trail.x(index), trail.y(index));
    }
    paths.set(trail, path);
  }
  [ctx.strokeStyle, ctx.lineWidth] = [colour, width * px];
  // Dashing a long path is slow.
  ctx.setLineDash(trail.length > MOST_POINTS ? [] : dash.map((length) => length * px));
  ctx.stroke(path);
  ctx.setLineDash([]);
}

function poseAt(view: View, trail: Trail, index: number, size?: Tuning): Figure {
  const { width, height } = size ? { width: size.body_width, height: size.body_height } : view.frame.player;
  return {
    x: trail.x(index),
    y: trail.y(index),
    width,
    height,
    facing: trail.flags(index) & Trail.FACING_LEFT ? -1 : 1,
  };
}

function drawPoses(view: View, trail: Trail, colour: string, size?: Tuning): void {
  const interval = Math.max(
    Math.round(POSE_INTERVAL * about.peek().tick_rate),
    Math.ceil(trail.length / MOST_POSES),
  );
  let last = { x: Infinity, y: Infinity };
  for (let index = 0; index < trail.length; index += interval) {
    const pose = poseAt(view, trail, index, size);
    const overlapsLast = Math.abs(pose.x - last.x) < pose.width && Math.abs(pose.y - last.y) < pose.height;
    if (overlapsLast || !isInView(view, pose.x, pose.y, 2 * pose.height)) continue;
    faded(view, 0.2, () => drawFigure(view, pose, colour));
    last = pose;
  }
}

/** The pinned tuning's character on the tick that is shown. */
function drawPinnedNow(view: View, trail: Trail): void {
  const index = cursor.peek() - trail.tick(0);
  if (trail.tick(index) !== cursor.peek()) return;
  const pose = poseAt(view, trail, index, pinned.peek());
  faded(view, 0.6, () => drawFigure(view, pose, view.colours.ghost));
  label(view, "A", [pose.x, pose.y - pose.height], view.colours.ghost, -11);
}

function drawMarks(view: View, trail: Trail): void {
  if (trail.length > MOST_POINTS) return;
  const { colours, px } = view;
  for (let index = 1; index < trail.length; index++) {
    const flags = trail.flags(index);
    // A jump starts where the tick before ended.
    if (flags & Happened.jump) ring(view, [trail.x(index - 1), trail.y(index - 1)], 4 * px, colours.hero, 2);
    if (flags & Happened.land) disc(view, [trail.x(index), trail.y(index)], 4 * px, colours.hero);
    if (flags & Happened.hit) ring(view, [trail.x(index), trail.y(index)], 6 * px, colours.missile, 2.5);
    if (flags & Happened.lost) label(view, "✕", [trail.x(index), trail.y(index)], colours.hazard, -8);
  }
}

function drawMissileTracks(view: View, { missiles }: Trail): void {
  const darts = new Path2D();
  const stride = 4 * Math.ceil(missiles.length / 4 / MOST_SAMPLES);
  for (let index = 0; index < missiles.length; index += stride) {
    const [x = 0, y = 0, dx = 0, dy = 0] = missiles.subarray(index, index + 4);
    if (isInView(view, x, y, 0)) addDart(darts, { x, y, dx, dy }, 1.7 * Math.max(view.detail, view.px));
  }
  view.ctx.fillStyle = view.colours.missile;
  faded(view, 0.35, () => view.ctx.fill(darts));
}
