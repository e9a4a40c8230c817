// What each of the editor's tools for blocks draws.

import type { Block, Point } from "../core/scene";
import { KINDS } from "./kinds";

export interface Brush {
  label: string;
  /** What a click makes, in squares of the grid. */
  size: Point;
  /** The block without its shape. `grid` is in pixels. */
  fields(grid: number): Block;
}

export const USUAL_CRUMBLE = { after: 0.4, back: 2 };

const plain = (kind: Block["kind"], size: Point): Brush => ({
  label: KINDS[kind],
  size,
  fields: () => ({ kind }),
});

export const BRUSHES = {
  solid: plain("solid", [4, 2]),
  one_way: plain("one_way", [6, 0.5]),
  hazard: plain("hazard", [4, 1]),
  spring: plain("spring", [2, 1]),
  ladder: plain("ladder", [2, 8]),
  crumbling: { label: "Crumbling", size: [4, 1], fields: () => ({ kind: "solid", crumble: USUAL_CRUMBLE }) },
  ice: { label: "Ice", size: [8, 2], fields: () => ({ kind: "solid", grip: 0.1 }) },
  conveyor: { label: "Conveyor", size: [8, 1], fields: (grid) => ({ kind: "solid", belt: 5 * grid }) },
  goal: plain("goal", [2, 4]),
  pickup: plain("pickup", [1, 1]),
  door: plain("door", [1, 6]),
  checkpoint: plain("checkpoint", [2, 3]),
  teleport: plain("teleport", [2, 3]),
  sensor: plain("sensor", [4, 4]),
} satisfies Record<string, Brush>;

export function brushOf(tool: string): Brush | undefined {
  return (BRUSHES as Record<string, Brush>)[tool];
}
