// What passes between the import dialog and its worker.

import type { Block, Point, Rect } from "../core/scene";

/** A dropped file, with as much of its path as the browser tells. */
export type Dropped = { path: string; file: File };

export const ROLES = {
  solid: "Solid",
  one_way: "One-way",
  hazard: "Hazard",
  ladder: "Ladder",
  spring: "Spring",
  spawn: "Spawn",
  goal: "Goal",
  none: "Ignored",
} as const;

export type Role = keyof typeof ROLES;

/** A scene's `source`: the file that its level came from, and what the user chose. */
export type Choices = {
  file: string;
  level?: string;
  tile_height?: number;
  roles?: string[];
  spawn?: Point;
  goal?: "right_edge" | { at: Point };
  whole_tiles?: boolean;
};

export type Row = {
  name: string;
  layer: string;
  label: string | null;
  count: number;
  unit: string;
  role: Role;
  proposed: Role;
  reason: string;
  chosen: boolean;
  unsure: boolean;
};

export type Report = {
  rows: Row[];
  notes: string[];
  ignored: string[];
  unmatched: string[];
  has_floor: boolean;
  has_shapes: boolean;
};

export type Request = {
  choices: Choices;
  tick_rate: number;
  preset: string;
  tuning: object;
  scale_to?: number;
  springs: Block[];
};

/** What was read, or why it could not be. */
export type Opened =
  | { levels: string[]; tileHeight: number; hasImages: boolean; absentImages: string[] }
  | { refusal: string; missing: string[] };

export type Converted = {
  report: Report;
  refusal?: string;
  bounds?: Rect;
};

/** A picture's place in the level: its top left corner, the level's pixels in one of its own, and its size. */
export type View = { x: number; y: number; scale: number; width: number; height: number };
