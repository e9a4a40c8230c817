// Objects from the rows that Rust writes.

import { BodyRow, Flag } from "../../../web/wasm/sim/types.js";

/** A character at one tick. Later steps do not change it. */
export interface Character {
  /** The middle of its feet, in pixels. y points down. */
  x: number;
  y: number;
  /** Pixels a second, knockback included. */
  vx: number;
  vy: number;
  /** The size of its box, which stands on its feet and is lower while it crouches. */
  width: number;
  height: number;
  /** Its feet have footing. */
  grounded: boolean;
  /** A ceiling is against its head. */
  ceiling: boolean;
  /** A wall is against its left side. */
  wallLeft: boolean;
  /** A wall is against its right side. */
  wallRight: boolean;
  /** -1 if it last steered left, else 1. */
  facing: -1 | 1;
  /** It holds on to a ladder. */
  climbing: boolean;
  /** It crouches or crawls. */
  crouching: boolean;
  /** It is in a dash. */
  dashing: boolean;
  /** A hit has taken away its controls. */
  stunned: boolean;
  /** It has reached a goal since it last spawned. */
  finished: boolean;
}

export function toCharacter(table: Float64Array, row: number): Character {
  const flags = table[row + BodyRow.Flags] as number;
  return {
    x: table[row + BodyRow.X] as number,
    y: table[row + BodyRow.Y] as number,
    vx: table[row + BodyRow.VX] as number,
    vy: table[row + BodyRow.VY] as number,
    width: table[row + BodyRow.Width] as number,
    height: table[row + BodyRow.Height] as number,
    grounded: (flags & Flag.Grounded) !== 0,
    ceiling: (flags & Flag.Ceiling) !== 0,
    wallLeft: (flags & Flag.WallLeft) !== 0,
    wallRight: (flags & Flag.WallRight) !== 0,
    facing: flags & Flag.FacingLeft ? -1 : 1,
    climbing: (flags & Flag.Climbing) !== 0,
    crouching: (flags & Flag.Crouching) !== 0,
    dashing: (flags & Flag.Dashing) !== 0,
    stunned: (flags & Flag.Stunned) !== 0,
    finished: (flags & Flag.Finished) !== 0,
  };
}

/** Makes a value of each row of `table`. `make` is given the way to read a column of it. */
export function mapRows<T>(
  table: Float64Array,
  { Length }: { Length: number },
  make: (read: (column: number) => number) => T,
): T[] {
  return Array.from({ length: table.length / Length }, (_, row) =>
    make((column) => table[row * Length + column] as number),
  );
}
