// Loads the lessons' module, and describes what it answers. crates/lessons documents each field.

import type { Level, Point, Rect } from "../core/scene";
import init, { Lab } from "../wasm/lessons/lessons.js";

await init();

export { Lab };

export type Control = "left" | "right" | "jump" | "lift";

export interface Dial {
  label: string;
  unit: string;
  help: string;
  range: [number, number];
  whole: boolean;
  switch: boolean;
  initial: number;
}

export interface Experiment {
  dials: Dial[];
  actor: "box" | "runner" | "ball" | "missile";
  view: Rect;
  buttons: Control[];
  pace: number;
  arrow: number;
  numbered: boolean;
  magnified: boolean;
}

export interface Setting {
  values: number[];
  level: Level;
  body: [width: number, height: number];
  rate: number;
}

type Tone = "muted" | "text" | "good" | "bad";

export type Mark =
  | { shape: "arrow" | "line"; from: Point; by: Point; tone: Tone; label: string }
  | { shape: "circle"; centre: Point; radius: number; tone: Tone }
  | { shape: "box"; rect: Rect; tone: Tone; label: string }
  | { shape: "angle"; at: Point; radians: number };

export interface Frame {
  position: Point;
  velocity: Point;
  held: Control[];
  grounded: boolean;
  target: Point | null;
  hit: boolean;
  lit: number[];
  marks: Mark[];
  figures: [label: string, value: string][];
}

export interface Lane {
  title: string;
  faults: { frame: number; at: Point; what: string }[];
  now: Frame;
  log: [frame: number, line: string][];
}
