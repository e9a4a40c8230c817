// How each kind of block looks. They differ in shape and pattern as well as colour.

import { type Block, boundsOf, corners, type Kind, type Point, type Rect } from "../core/scene";
import type { Palette } from "./palette";
import { disc, faded, line, type Pen, stepsInView, trace } from "./pen";

/** A block, and how far it has moved from its own place. */
export interface Placed {
  block: Block;
  offset: Point;
}

export function colourOf(kind: Kind, colours: Palette): string {
  return colours[kind === "one_way" ? "oneWay" : kind];
}

export function drawBlocks(pen: Pen, placed: readonly Placed[]): void {
  for (const { block } of placed) drawRoute(pen, block);
  const [solids, others] = [true, false].map((solid) =>
    placed.filter(({ block }) => (block.kind === "solid") === solid),
  );
  for (const each of others ?? []) drawMarked(pen, each);
  drawSolids(pen, solids ?? []);
}

export function addOutline(path: CanvasPath, { block, offset: [dx, dy] }: Placed): void {
  const points = corners(block).map(([x, y]): Point => [x + dx, y + dy]);
  const turning = points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length] as Point;
    return sum + x * nextY - nextX * y;
  }, 0);
  // Outlines that run opposite ways would cancel where they overlap.
  trace(path, turning < 0 ? points.reverse() : points);
  path.closePath();
}

function outlineOf(placed: readonly Placed[]): Path2D {
  const path = new Path2D();
  for (const each of placed) addOutline(path, each);
  return path;
}

/** As one shape, so that flush blocks show no seam and only open tops get a rim. */
function drawSolids(pen: Pen, solids: readonly Placed[]): void {
  const { ctx, colours, detail } = pen;
  const all = outlineOf(solids);
  ctx.save();
  ctx.clip(all);
  ctx.fillStyle = colours.solidTop;
  ctx.fillRect(...pen.area);
  ctx.translate(0, 3 * detail);
  ctx.fillStyle = colours.solid;
  ctx.fill(all);
  ctx.restore();

  for (const each of solids) {
    const bounds = placedBounds(each);
    if (each.block.ground === false) within(pen, each, () => hatch(pen, bounds, colours.solidTop));
    if (each.block.path && each.block.rect) {
      const [left, top, width, height] = bounds;
      for (const x of [left + 6 * detail, left + width - 6 * detail])
        disc(pen, [x, top + height / 2 + detail], 1.8 * detail, colours.solidTop);
    }
  }
}

function drawMarked(pen: Pen, placed: Placed): void {
  const { ctx } = pen;
  const [kind, bounds] = [placed.block.kind, placedBounds(placed)];
  const colour = colourOf(kind, pen.colours);
  ctx.fillStyle = ctx.strokeStyle = colour;
  if (pen.detail < 0.3 * pen.px) ctx.fill(outlineOf([placed]));
  else if (placed.block.rect) MARKS[kind]?.(pen, bounds, colour);
  else drawMarkedPolygon(pen, placed, colour);
}

function drawMarkedPolygon(pen: Pen, placed: Placed, colour: string): void {
  const [{ ctx }, kind, bounds] = [pen, placed.block.kind, placedBounds(placed)];
  const outline = outlineOf([placed]);
  faded(pen, 0.25, () => ctx.fill(outline));
  within(pen, placed, () => {
    if (kind === "one_way" || kind === "spring") {
      // A band along the top, whatever its shape.
      const band = new Path2D(outline);
      band.addPath(outline, new DOMMatrix().translate(0, 5 * pen.detail));
      ctx.fill(band, "evenodd");
    } else if (kind === "hazard") hatch(pen, bounds, colour);
    else MARKS[kind]?.(pen, bounds, colour);
  });
}

const MARKS: Partial<Record<Kind, (pen: Pen, bounds: Rect, colour: string) => void>> = {
  /** A plank on chevrons that point the way through. */
  one_way(pen, [left, top, width, height], colour) {
    const { ctx, detail } = pen;
    faded(pen, 0.16, () => ctx.fillRect(left, top, width, height));
    ctx.beginPath();
    ctx.roundRect(left, top, width, Math.min(height, 5 * detail), 2 * detail);
    ctx.fill();
    ctx.beginPath();
    const step = width / Math.max(1, Math.round(width / (18 * detail)));
    for (const x of across(pen, left, width, step)) {
      const [middle, y] = [x + step / 2, top + Math.min(height, 5 * detail) + 2.5 * detail];
      trace(ctx, [
        [middle - 3 * detail, y + 3 * detail],
        [middle, y],
        [middle + 3 * detail, y + 3 * detail],
      ]);
    }
    [ctx.lineWidth, ctx.strokeStyle] = [1.4 * detail, colour];
    ctx.stroke();
  },

  hazard(pen, [left, top, width, height]) {
    const { ctx, detail } = pen;
    const [teeth, step] = [
      Math.min(height, 14 * detail),
      width / Math.max(1, Math.round(width / (11 * detail))),
    ];
    ctx.beginPath();
    for (const x of across(pen, left, width, step))
      trace(ctx, [
        [x, top + teeth],
        [x + step / 2, top],
        [x + step, top + teeth],
      ]);
    ctx.rect(left, top + teeth, width, height - teeth);
    ctx.fill();
  },

  goal(pen, [left, top, width, height]) {
    const { ctx, area } = pen;
    faded(pen, 0.18, () => ctx.fillRect(left, top, width, height));
    const size = width / Math.max(2, Math.round(width / Math.max(8 * pen.detail, 8 * pen.px)));
    ctx.beginPath();
    for (const y of stepsInView(top, top + height, size, area[1], area[3])) {
      for (const x of across(pen, left, width, size)) {
        if (Math.round((x - left + y - top) / size) % 2 === 0)
          ctx.rect(x, y, size, Math.min(size, top + height - y));
      }
    }
    ctx.fill();
  },

  ladder(pen, [left, top, width, height]) {
    const { ctx, detail, area } = pen;
    const [rail, step] = [
      Math.min(2.5 * detail, width / 5),
      height / Math.max(1, Math.round(height / (10 * detail))),
    ];
    ctx.fillRect(left, top, rail, height);
    ctx.fillRect(left + width - rail, top, rail, height);
    for (const y of stepsInView(top, top + height, step, area[1], area[3]))
      ctx.fillRect(left, y, width, rail * 0.8);
  },

  spring({ ctx, detail }, [left, top, width, height]) {
    const plate = Math.min(4 * detail, height / 2);
    ctx.beginPath();
    trace(
      ctx,
      [0, 1, 2, 3, 4].map(
        (turn): Point => [
          left + width * (turn % 2 ? 0.78 : 0.22),
          top + plate + ((height - plate - detail) * turn) / 4,
        ],
      ),
    );
    ctx.lineWidth = 1.6 * detail;
    ctx.stroke();
    ctx.beginPath();
    ctx.roundRect(left, top, width, plate, plate / 2);
    ctx.fill();
  },
};

function across({ area }: Pen, left: number, width: number, step: number): Iterable<number> {
  return stepsInView(left, left + width, step, area[0], area[2]);
}

function hatch({ ctx, area, detail, px }: Pen, [left, top, width, height]: Rect, colour: string): void {
  const [step, from, to] = [
    Math.max(9 * detail, 6 * px),
    Math.max(top, area[1]),
    Math.min(top + height, area[1] + area[3]),
  ];
  ctx.beginPath();
  // Each line is x + y = sum.
  for (const sum of stepsInView(
    left + top,
    left + width + top + height,
    step,
    area[0] + area[1],
    area[2] + area[3],
  )) {
    trace(ctx, [
      [sum - from, from],
      [sum - to, to],
    ]);
  }
  [ctx.strokeStyle, ctx.lineWidth] = [colour, 2 * detail];
  ctx.stroke();
}

function within({ ctx }: Pen, placed: Placed, draw: () => void): void {
  ctx.save();
  ctx.clip(outlineOf([placed]));
  draw();
  ctx.restore();
}

function placedBounds({ block, offset }: Placed): Rect {
  const [left, top, width, height] = boundsOf(block);
  return [left + offset[0], top + offset[1], width, height];
}

/** Where the middle of a moving block goes. */
export function routeOf(block: Block): Point[] {
  const [left, top, width, height] = boundsOf(block);
  return [[0, 0] as const, ...(block.path?.by ?? [])].map(([dx, dy]) => [
    left + width / 2 + dx,
    top + height / 2 + dy,
  ]);
}

function drawRoute(pen: Pen, block: Block): void {
  if (!block.path) return;
  faded(pen, 0.55, () => {
    line(pen, routeOf(block), pen.colours.muted, 1.5, [1, 6]);
    for (const stop of routeOf(block)) disc(pen, stop, 2.5 * pen.px, pen.colours.muted);
  });
}
