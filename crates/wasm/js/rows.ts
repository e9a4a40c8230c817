// The columns of the tables that src/sim/rows.rs writes.

/** The columns of `World.readCharacters`. Row `i` starts at `i * CharacterRow.Length`. */
export const CharacterRow = { X: 0, Y: 1, VX: 2, VY: 3, Flags: 4, Length: 5 } as const;

/** The columns of `World.readMissiles`. The direction is the unit vector along the heading. */
export const MissileRow = { X: 0, Y: 1, DirectionX: 2, DirectionY: 3, Id: 4, Length: 5 } as const;

/** The bits of a character's `Flags` column. They mean what the fields of {@link Character} do. */
export const Flag = {
  Grounded: 1,
  Ceiling: 2,
  WallLeft: 4,
  WallRight: 8,
  FacingLeft: 16,
  Climbing: 32,
  Dashing: 64,
  Stunned: 128,
  Finished: 256,
} as const;

/** A character at one tick. Later steps do not change it. */
export interface Character {
  /** The middle of its feet, in pixels. y points down. */
  x: number;
  y: number;
  /** Pixels a second, knockback included. */
  vx: number;
  vy: number;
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
  /** It is in a dash. */
  dashing: boolean;
  /** A hit has taken away its controls. */
  stunned: boolean;
  /** It has reached a goal since it last spawned. */
  finished: boolean;
}

export function toCharacter(table: Float64Array, row: number): Character {
  const flags = table[row + CharacterRow.Flags] as number;
  return {
    x: table[row + CharacterRow.X] as number,
    y: table[row + CharacterRow.Y] as number,
    vx: table[row + CharacterRow.VX] as number,
    vy: table[row + CharacterRow.VY] as number,
    grounded: (flags & Flag.Grounded) !== 0,
    ceiling: (flags & Flag.Ceiling) !== 0,
    wallLeft: (flags & Flag.WallLeft) !== 0,
    wallRight: (flags & Flag.WallRight) !== 0,
    facing: flags & Flag.FacingLeft ? -1 : 1,
    climbing: (flags & Flag.Climbing) !== 0,
    dashing: (flags & Flag.Dashing) !== 0,
    stunned: (flags & Flag.Stunned) !== 0,
    finished: (flags & Flag.Finished) !== 0,
  };
}

/** Makes a value of each row of `table`. `make` takes one parameter for each column. */
export function mapRows<T>(table: Float64Array, make: (...columns: number[]) => T): T[] {
  const values = [];
  for (let start = 0; start < table.length; start += make.length) {
    values.push(make(...table.subarray(start, start + make.length)));
  }
  return values;
}
