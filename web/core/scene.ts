// The scene file, as the page sees it. docs/scene-format.md describes each field.

export type Point = readonly [x: number, y: number];
export type Rect = readonly [left: number, top: number, width: number, height: number];
export type Kind = "solid" | "one_way" | "hazard" | "goal" | "ladder" | "spring";

/** It has either a `rect` or a `polygon`. */
export interface Block {
  kind: Kind;
  rect?: Rect;
  polygon?: readonly Point[];
  ground?: boolean;
  power?: number;
  path?: { by: readonly Point[]; speed: number };
}

export interface Launcher {
  at: Point;
  heading: number;
  every?: number;
  delay?: number;
  target?: number;
}

export interface Dummy {
  at: Point;
  radius: number;
}

/** Never changed in place: an edit makes a new one. */
export interface Level {
  spawn: Point;
  bounds?: Rect;
  blocks: readonly Block[];
  launchers?: readonly Launcher[];
  dummies?: readonly Dummy[];
}

/** The numbers that the page itself reads. */
type Shown =
  | "body_width"
  | "body_height"
  | "run_speed"
  | "jump_power"
  | "missile_radius"
  | "camera_damping"
  | "camera_look_ahead"
  | "camera_dead_zone"
  | "camera_ignore_jumps"
  | "squash"
  | "tilt"
  | "dust"
  | "hit_shake";

export type Patch = Readonly<Record<string, number | string>>;
export type Tuning = Patch & Readonly<Record<Shown, number>>;

export interface Span {
  ticks: number;
  hold: string[];
  press?: string[];
  x?: number;
}

/** A scene as Hangtime writes it, with every value spelled out. */
export interface Scene {
  version: number;
  name?: string;
  tick_rate: number;
  preset: string;
  tuning: Tuning;
  level: Level;
  source?: { file: string };
}

/** The corners of a block, in its own order. */
export function corners({ rect, polygon }: Block): readonly Point[] {
  if (!rect) return polygon ?? [];
  const [left, top, width, height] = rect;
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/** The smallest rectangle around some points. */
export function around(points: Iterable<Point>): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  return [left, top, right - left, bottom - top];
}

export function grown([left, top, width, height]: Rect, margin: number): Rect {
  return [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
}

export function boundsOf(block: Block): Rect {
  return block.rect ?? around(corners(block));
}

/** The smallest rectangle around a level's blocks and its spawn. */
export function extentOf(level: Level): Rect {
  return around([level.spawn, ...level.blocks.flatMap(corners)]);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
