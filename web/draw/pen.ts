// Small drawing moves that every canvas shares. They know nothing of the playground's state.

import type { Point, Rect } from "../core/scene";
import type { Palette } from "./palette";

/** A context whose coordinates are the level's. */
export interface Pen {
  ctx: CanvasRenderingContext2D;
  colours: Palette;
  /** The size of one screen pixel, in the level's pixels. */
  px: number;
  /** The part of the level that is in view. */
  area: Rect;
  /** The size of a drawn detail, such as a rung: 1 for a body 28 pixels tall. */
  detail: number;
}

/** Gives a canvas one pixel for each of the screen's, clears it, and scales its context to CSS pixels. */
export function sharpen(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const { width, height } = canvas.getBoundingClientRect();
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * devicePixelRatio))) as [
    number,
    number,
  ];
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const ctx = canvas.getContext("2d") as CanvasRenderingContext2D;
  ctx.reset();
  ctx.scale(devicePixelRatio, devicePixelRatio);
  ctx.lineCap = ctx.lineJoin = "round";
  return ctx;
}

export function trace(path: CanvasPath, points: Iterable<Point>): void {
  let first = true;
  for (const [x, y] of points) {
    if (first) path.moveTo(x, y);
    else path.lineTo(x, y);
    first = false;
  }
}

/** `width` and `dash` are in screen pixels. */
export function line(
  { ctx, px }: Pen,
  points: Iterable<Point>,
  colour: string,
  width = 1.5,
  dash: number[] = [],
): void {
  ctx.beginPath();
  trace(ctx, points);
  [ctx.strokeStyle, ctx.lineWidth] = [colour, width * px];
  ctx.setLineDash(dash.map((length) => length * px));
  ctx.stroke();
  ctx.setLineDash([]);
}

export function disc({ ctx }: Pen, [x, y]: Point, radius: number, colour: string): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fillStyle = colour;
  ctx.fill();
}

export function ring({ ctx, px }: Pen, [x, y]: Point, radius: number, colour: string, width = 1.5): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  [ctx.strokeStyle, ctx.lineWidth] = [colour, width * px];
  ctx.stroke();
}

/** A dot that can be dragged. */
export function handle(pen: Pen, at: Point, colour: string): void {
  disc(pen, at, 5.5 * pen.px, pen.colours.panel);
  ring(pen, at, 5.5 * pen.px, colour, 2.5);
}

export function arrow(pen: Pen, [x, y]: Point, [dx, dy]: Point, colour: string): void {
  const length = Math.hypot(dx, dy);
  if (length < 2 * pen.px) return;
  const head = Math.min(6 * pen.px, length / 2) / length;
  const tip: Point = [x + dx, y + dy];
  const barb = (side: number): Point => [tip[0] - head * (dx + side * dy), tip[1] - head * (dy - side * dx)];
  line(pen, [[x, y], tip, barb(0.6), tip, barb(-0.6)], colour, 2);
}

export const LABEL_FONT = "600 12px system-ui, sans-serif";

/** Text of a fixed size on the screen, centred on `at` and then moved down by `lower` screen pixels. */
export function label(
  { ctx, px, colours }: Pen,
  text: string,
  [x, y]: Point,
  colour = colours.text,
  lower = 0,
): void {
  ctx.save();
  ctx.translate(x, y + lower * px);
  ctx.scale(px, px);
  Object.assign(ctx, { font: LABEL_FONT, textAlign: "center", textBaseline: "middle" });
  Object.assign(ctx, { strokeStyle: colours.sky, lineWidth: 4, fillStyle: colour });
  ctx.strokeText(text, 0, 0);
  ctx.fillText(text, 0, 0);
  ctx.restore();
}

export function faded({ ctx }: Pen, opacity: number, draw: () => void): void {
  const before = ctx.globalAlpha;
  ctx.globalAlpha *= opacity;
  draw();
  ctx.globalAlpha = before;
}

export function isInView(
  { area: [left, top, width, height] }: Pen,
  x: number,
  y: number,
  margin: number,
): boolean {
  return x > left - margin && x < left + width + margin && y > top - margin && y < top + height + margin;
}

/** The multiples of `step`, counted from `from`, that lie before `to` and within the `size` in view from `start`. */
export function* stepsInView(
  from: number,
  to: number,
  step: number,
  start: number,
  size: number,
): Iterable<number> {
  const first = Math.max(0, Math.floor((start - from) / step));
  for (let at = from + first * step; at < Math.min(to - step / 100, start + size); at += step) yield at;
}

/** Graph paper, with squares of about `size` that never get too fine to see. */
export function drawPaper(pen: Pen, size: number): void {
  const { ctx, colours, px, area } = pen;
  const [left, top, width, height] = area;
  ctx.fillStyle = colours.sky;
  ctx.fillRect(left, top, width, height);
  const step = size * 2 ** Math.max(0, Math.ceil(Math.log2((14 * px) / size)));
  ctx.fillStyle = colours.grid;
  for (let x = Math.ceil(left / step) * step; x < left + width; x += step)
    ctx.fillRect(x - px / 2, top, px, height);
  for (let y = Math.ceil(top / step) * step; y < top + height; y += step)
    ctx.fillRect(left, y - px / 2, width, px);
}
