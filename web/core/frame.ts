// Names for the numbers that the core hands over for drawing (see crates/wasm/src/playground/frame.rs).

import { around, type Rect } from "./scene";
import type { Playground } from "./wasm";

export const Button = { left: 1, right: 2, up: 4, down: 8, jump: 16, run: 32, dash: 64, lift: 128 } as const;
export const Touching = { ground: 1, ceiling: 2, wallLeft: 4, wallRight: 8, ladder: 64 } as const;
export const State = { climbing: 1, dashing: 2, stunned: 4, lost: 8, finished: 16 } as const;
export const Happened = {
  jump: 1,
  airJump: 1 << 1,
  wallJump: 1 << 2,
  land: 1 << 3,
  dash: 1 << 4,
  spring: 1 << 5,
  /** It fell, met a hazard or was crushed. */
  lost: 7 << 6,
  respawn: 1 << 9,
  goal: 1 << 10,
  hit: 1 << 12,
} as const;

/** Reads an array of rows into objects with these fields. */
function rows<const Field extends string>(numbers: ArrayLike<number>, fields: readonly Field[], from = 0) {
  const read: Record<Field, number>[] = [];
  for (let index = from; index < numbers.length; ) {
    const row = {} as Record<Field, number>;
    for (const field of fields) row[field] = numbers[index++] as number;
    read.push(row);
  }
  return read;
}

const CHARACTER = [
  "x",
  "y",
  "vx",
  "vy",
  "pushX",
  "pushY",
  "width",
  "height",
  "facing",
  "touching",
  "state",
] as const;
const MISSILE = ["id", "x", "y", "dx", "dy", "speed", "target"] as const;
const DUMMY = ["x", "y", "vx", "vy", "radius"] as const;
const CONTACT = ["id", "x", "y", "normalX", "normalY", "support"] as const;
const PLACED = ["id", "fromX", "fromY", "toX", "toY"] as const;
const BURST = ["x", "y", "hit"] as const;

type Row<Fields extends readonly string[]> = Record<Fields[number], number>;
export type Character = Row<typeof CHARACTER>;
export type Missile = Row<typeof MISSILE>;
export type DummyState = Row<typeof DUMMY>;

/** The bodies on one tick. */
export interface Frame {
  player: Character;
  ghost: Character | undefined;
  dummies: DummyState[];
}

export function readFrame(core: Playground): Frame {
  const [player, ghost] = rows(core.characters(), CHARACTER);
  return { player: player as Character, ghost, dummies: rows(core.dummies(), DUMMY) };
}

export function readMissiles(core: Playground, area: Rect, limit: number): Missile[] {
  return rows(core.missiles(...area, limit), MISSILE);
}

export function readContacts(core: Playground): Row<typeof CONTACT>[] {
  return rows(core.contacts(), CONTACT);
}

/** What happened on the last tick. A burst's `hit` is 0 for a miss, 1 on a dummy and 2 on the player. */
export interface Happenings {
  happened: number;
  impactSpeed: number;
  bursts: Row<typeof BURST>[];
}

export function readHappenings(core: Playground): Happenings {
  const numbers = core.happenings();
  return { happened: numbers[0] ?? 0, impactSpeed: numbers[1] ?? 0, bursts: rows(numbers, BURST, 2) };
}

/** The blocks near a rectangle, once each and in order, or undefined if there are `limit` or more. */
export function readBlocksNear(core: Playground, area: Rect, limit: number) {
  const numbers = core.blocksNear(...area, limit);
  if (numbers.length === limit * PLACED.length) return undefined;
  const sorted = rows(numbers, PLACED).sort((a, b) => a.id - b.id);
  return sorted.filter((block, index) => block.id !== sorted[index - 1]?.id);
}

/** The player's poses and samples of the missiles, over a stretch of the run. */
export class Trail {
  static readonly BREAK = 1 << 16;
  static readonly FACING_LEFT = 1 << 17;
  readonly length: number;
  #extent: Rect | undefined;

  /** `missiles` has x, y, direction x and direction y for each sample. */
  constructor(
    private readonly poses: Float32Array,
    readonly missiles: Float32Array,
  ) {
    this.length = poses.length / 6;
  }

  static read(core: Playground, track: number): Trail | undefined {
    const [poses, missiles] = [core.trailPoses(track), core.trailMissiles(track)];
    return poses && missiles && new Trail(poses, missiles);
  }

  /** The rectangle around its poses. */
  get extent(): Rect {
    this.#extent ??= around(
      Array.from({ length: this.length }, (_, index) => [this.x(index), this.y(index)]),
    );
    return this.#extent;
  }

  tick = (index: number) => this.poses[index * 6] as number;
  x = (index: number) => this.poses[index * 6 + 1] as number;
  y = (index: number) => this.poses[index * 6 + 2] as number;
  vx = (index: number) => this.poses[index * 6 + 3] as number;
  vy = (index: number) => this.poses[index * 6 + 4] as number;
  /** The bits of `Happened`, with `BREAK` and `FACING_LEFT`. */
  flags = (index: number) => this.poses[index * 6 + 5] as number;
}
