// The search's results on the canvas, and clicks on them.

import { boundsOf, type Point, type Rect } from "../core/scene";
import type { View } from "../draw/layers";
import { disc, faded, isInView, label, line, ring, trace } from "../draw/pen";
import { placedNear } from "../draw/terrain";
import { type Grab, pointerAt } from "../input/pointer";
import { notify } from "../state/notices";
import { openTab } from "../state/tabs";
import { level, showcase, tuning } from "../state/work";
import { isSettled, results, watch, watched, watchRouteTo } from "./state";
import type { Route, Surface } from "./types";
import { hasLength, headline, timeFor } from "./words";

/** Screen pixels: how high a surface glows, and the least length that has room for a word. */
const GLOW = 12;
const LABELLED = 22;
/** The width of the edge that sets a line off from any art behind it, in screen pixels. */
const CASING = 1.5;

type Ends = [left: Point, right: Point];

export function drawSurfaces(view: View): void {
  const found = results.peek();
  if (!found) return;
  const { report, changes } = found;
  const { colours } = view;
  const place = placer(view.area, view.blend);
  const inView = (surfaces: Surface[]) =>
    surfaces.filter(hasLength).flatMap((surface) => place(surface) ?? []);
  const standing = (wanted: Surface["standing"]) =>
    inView(report.surfaces.filter((surface) => surface.standing === wanted));

  if (report.done) stroke(view, standing("unreached"), colours.muted, 3, [0.5, 7]);
  shade(view, standing("reached"), colours.good);
  shade(view, standing("trap"), colours.warn, "trap");
  shade(view, inView(changes?.gained ?? []), colours.ghost, "gained", 14);
  shade(view, inView(changes?.lost ?? []), colours.bad, "lost", 14);

  const hovered = pointerAt();
  const under = hovered && openTab.peek() === "Reach" && surfaceAt(hovered, 9 * view.px);
  if (under) ring(view, under.at, 5 * view.px, colours.text, 2);
}

export function drawVerdict(view: View): void {
  const report = results.peek()?.report;
  if (!report) return;
  const route = watched.peek();
  if (route && showcase.peek()) drawPresses(view, route);
  else if (report.verdict === "reachable") drawPresses(view, report.route, true);
  if (report.verdict === "no_route" && report.nearest_miss) drawMiss(view, report.nearest_miss.at);

  // The panel says it in full, but not while another tab is open.
  const [{ text, tone }, [left, top, width]] = [headline.peek(), view.area];
  if (openTab.peek() === "Reach" || report.verdict === "no_goal") return;
  faded(view, isSettled.peek() ? 1 : 0.6, () =>
    label(view, text, [left + width / 2, top], view.colours[tone], 24),
  );
}

export function grabResult(at: Point, reach: number): Grab | undefined {
  const report = results.peek()?.report;
  if (!report || openTab.peek() !== "Reach") return undefined;
  const click = (route: () => void): Grab => ({ cursor: "pointer", click: route });
  if (isOnGoal(at, reach)) {
    const miss = report.verdict === "no_route" ? report.nearest_miss?.route : undefined;
    const route = report.verdict === "reachable" ? report.route : miss;
    return route && click(() => watch(route));
  }
  const under = surfaceAt(at, reach);
  if (!under) return undefined;
  const text = report.done ? "No route to that surface was found." : "That surface has not been reached yet.";
  const isReached = report.surfaces[under.index]?.standing !== "unreached";
  return click(() => (isReached ? watchRouteTo(under.index, under.x) : notify({ text })));
}

/** Gives where a surface is now, in a list of one, or nothing if that is outside `area`. */
function placer(area: Rect, blend = 1): (surface: Surface) => [Ends] | undefined {
  const [left, top, width, height] = area;
  let offsets: Map<number, Point> | undefined;
  return ({ ends, block, moves }) => {
    if (moves)
      offsets ??= new Map(placedNear(area, level.peek(), blend)?.map(({ id, offset }) => [id, offset]));
    const offset = moves ? offsets?.get(block) : [0, 0];
    if (!offset) return undefined;
    const [from, to] = ends.map(([x, y]): Point => [x + offset[0], y + offset[1]]) as Ends;
    const across = to[0] >= left && from[0] <= left + width;
    const down = Math.max(from[1], to[1]) >= top && Math.min(from[1], to[1]) <= top + height;
    return across && down ? [[from, to]] : undefined;
  };
}

/** The nearest surface within `reach` below `point` or twice that above, and the place on it, now and on tick 0. */
function surfaceAt([x, y]: Point, reach: number): { index: number; at: Point; x: number } | undefined {
  const place = placer([x - reach, y - 2 * reach, 2 * reach, 4 * reach]);
  let [nearest, least]: [ReturnType<typeof surfaceAt>, number] = [undefined, 2 * reach];
  for (const [index, surface] of results.peek()?.report.surfaces.entries() ?? []) {
    const [[from, to] = []] = (hasLength(surface) && place(surface)) || [];
    if (!from || !to) continue;
    const along = Math.min(Math.max(x, from[0]), to[0]) - from[0];
    const at: Point = [from[0] + along, from[1] + ((to[1] - from[1]) * along) / (to[0] - from[0])];
    const away = Math.hypot(at[0] - x, at[1] - y);
    if (away < least) [nearest, least] = [{ index, at, x: surface.ends[0][0] + along }, away];
  }
  return nearest;
}

function isOnGoal([x, y]: Point, reach: number): boolean {
  const near = placedNear([x - reach, y - reach, 2 * reach, 2 * reach], level.peek()) ?? [];
  return near.some(({ block, offset }) => {
    const [left, top, width, height] = boundsOf(block);
    const [across, down] = [x - offset[0] - left, y - offset[1] - top];
    return block.kind === "goal" && across >= 0 && across <= width && down >= 0 && down <= height;
  });
}

function stroke(
  { ctx, px, colours }: View,
  lines: Ends[],
  colour: string,
  width: number,
  dash: number[] = [],
): void {
  ctx.beginPath();
  for (const ends of lines)
    trace(
      ctx,
      ends.map(([x, y]): Point => [x, y - (width * px) / 2]),
    );
  ctx.setLineDash(dash.map((length) => length * px));
  Object.assign(ctx, { strokeStyle: colours.panel, lineWidth: (width + 2 * CASING) * px });
  ctx.stroke();
  Object.assign(ctx, { strokeStyle: colour, lineWidth: width * px });
  ctx.stroke();
  ctx.setLineDash([]);
}

/** A line with a glow above it. The word, `lower` screen pixels down, says the same as the colour. */
function shade(view: View, lines: Ends[], colour: string, word?: string, lower = -13): void {
  const { ctx, px } = view;
  const height = Math.min(GLOW * px, 0.6 * tuning.peek().body_height);
  ctx.fillStyle = colour;
  for (const rise of [height, height / 2]) {
    ctx.beginPath();
    for (const [from, to] of lines) trace(ctx, [from, to, [to[0], to[1] - rise], [from[0], from[1] - rise]]);
    faded(view, 0.16, () => ctx.fill());
  }
  stroke(view, lines, colour, 4);
  if (!word) return;
  const [left, , width] = view.area;
  for (const [from, to] of lines.filter(([from, to]) => to[0] - from[0] >= LABELLED * px)) {
    const x = (Math.max(from[0], left) + Math.min(to[0], left + width)) / 2;
    label(view, word, [x, (from[1] + to[1]) / 2], colour, lower);
  }
}

function drawPresses(view: View, route: Route, onlyHard = false): void {
  const { colours, px } = view;
  for (const press of route.presses.filter(
    ({ hard, at }) => (hard || !onlyHard) && isInView(view, ...at, 0),
  )) {
    const colour = press.hard ? colours.bad : colours.text;
    disc(view, press.at, (3.5 + CASING) * px, colours.panel);
    disc(view, press.at, 3.5 * px, colour);
    label(view, `${press.hard ? "hard: " : ""}${timeFor(press, route)}`, press.at, colour, 14);
  }
}

function drawMiss(view: View, [x, y]: Point): void {
  const { body_width: width, body_height: height } = tuning.peek();
  const [left, right, top] = [x - width / 2, x + width / 2, y - height];
  const corners: Point[] = [
    [left, y],
    [left, top],
    [right, top],
    [right, y],
    [left, y],
  ];
  line(view, corners, view.colours.panel, 1.5 + 2 * CASING);
  line(view, corners, view.colours.bad, 1.5, [4, 4]);
  label(view, "nearest miss", [x, y], view.colours.bad, 12);
}
