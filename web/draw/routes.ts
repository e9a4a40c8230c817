// Where moving blocks go, and where teleports lead.

import { around, type Block, boundsOf, distance, type Level, type Point } from "../core/scene";
import { disc, faded, line, type Pen } from "./pen";
import { placedMiddle } from "./placed";

/** With more links than this in view, none could be followed anyway. */
const MOST_LINKS = 100;

/** Where the middle of a moving block goes. */
export function routeOf(block: Block): Point[] {
  const [left, top, width, height] = boundsOf(block);
  return [[0, 0] as const, ...(block.path?.by ?? [])].map(([dx, dy]) => [
    left + width / 2 + dx,
    top + height / 2 + dy,
  ]);
}

export function drawRoute(pen: Pen, block: Block): void {
  if (!block.path) return;
  const stops = routeOf(block);
  faded(pen, 0.55, () => {
    line(pen, block.path?.loop ? [...stops, ...stops.slice(0, 1)] : stops, pen.colours.muted, 1.5, [1, 6]);
    for (const stop of stops) disc(pen, stop, 2.5 * pen.px, pen.colours.muted);
  });
}

type Link = readonly [from: Point, to: Point];

const linksByLevel = new WeakMap<Level, Link[]>();

function linksOf(level: Level): Link[] {
  const links =
    linksByLevel.get(level) ??
    level.blocks.flatMap((block): Link[] =>
      block.to ? [[placedMiddle({ block, offset: [0, 0] }), block.to]] : [],
    );
  linksByLevel.set(level, links);
  return links;
}

/** A dotted line from each teleport to a pad where it leads. Either end may be out of view. */
export function drawLinks(pen: Pen, level: Level): void {
  const { ctx, colours, detail, px, area } = pen;
  const inView = linksOf(level).filter((link) => {
    const [left, top, width, height] = around(link);
    return (
      left <= area[0] + area[2] &&
      top <= area[1] + area[3] &&
      left + width >= area[0] &&
      top + height >= area[1]
    );
  });
  for (const [from, [x, y]] of inView.slice(0, MOST_LINKS)) {
    const above: Point = [x, y - 16 * detail];
    // Dashing a long line is slow.
    const dash = distance(from, above) < 10_000 * px ? [1, 7] : [];
    faded(pen, 0.5, () => line(pen, [from, above], colours.teleport, 1.5, dash));
    line(
      pen,
      [
        [x - 4 * detail, y - 13 * detail],
        [x, y - 8 * detail],
        [x + 4 * detail, y - 13 * detail],
      ],
      colours.teleport,
      2,
    );
    ctx.beginPath();
    ctx.ellipse(x, y, 12 * detail, 3.5 * detail, 0, Math.PI, 0);
    ctx.fillStyle = colours.teleport;
    ctx.fill();
  }
}
