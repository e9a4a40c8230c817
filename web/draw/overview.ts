// A picture of the whole level, for when too many blocks are in view to draw one by one.

import { extentOf, type Level, type Rect } from "../core/scene";
import { colourOf } from "./blocks";
import type { View } from "./layers";
import type { Palette } from "./palette";
import { addOutline } from "./placed";

/** The longer side of the sharpest picture, in its own pixels. */
const SIZE = 2048;
const MOST_HALVINGS = 6;

/** Each picture is half the size of the one before. Shrinking once is far cheaper than on every frame. */
let painted: { level: Level; colours: Palette; extent: Rect; pictures: OffscreenCanvas[] } | undefined;

export function drawOverview({ ctx, level, colours, px }: View): void {
  if (painted?.level !== level || painted.colours !== colours) {
    const extent = extentOf(level);
    painted = { level, colours, extent, pictures: halvings(paint(level, extent, colours)) };
  }
  const { extent, pictures } = painted;
  const onScreen = (extent[2] / px) * devicePixelRatio;
  const picture = pictures.findLast(({ width }) => width >= onScreen * 0.75) ?? pictures[0];
  ctx.imageSmoothingEnabled = false;
  if (picture) ctx.drawImage(picture, ...extent);
}

function blank(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(Math.ceil(width), Math.ceil(height)).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
}

function halvings(sharpest: OffscreenCanvas): OffscreenCanvas[] {
  const pictures = [sharpest];
  for (let last = sharpest; pictures.length <= MOST_HALVINGS; pictures.push(last)) {
    const ctx = blank(last.width / 2, last.height / 2);
    ctx.drawImage(last, 0, 0, ctx.canvas.width, ctx.canvas.height);
    last = ctx.canvas;
  }
  return pictures;
}

function paint(level: Level, [left, top, width, height]: Rect, colours: Palette): OffscreenCanvas {
  const longer = Math.max(width, height);
  const ctx = blank((SIZE * width) / longer, (SIZE * height) / longer);
  ctx.scale(ctx.canvas.width / width, ctx.canvas.height / height);
  ctx.translate(-left, -top);
  let kind: string | undefined;
  for (const block of level.blocks) {
    // A sensor would hide the blocks that it covers.
    if (block.kind === "sensor") continue;
    if (block.kind !== kind) [kind, ctx.fillStyle] = [block.kind, colourOf(block.kind, colours)];
    if (block.rect) {
      ctx.fillRect(...block.rect);
      continue;
    }
    ctx.beginPath();
    addOutline(ctx, { block, offset: [0, 0] });
    ctx.fill();
  }
  return ctx.canvas;
}
