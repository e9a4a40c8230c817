// What the editor is doing: its tool, its grid and its selection.

import { computed, effect, signal } from "@preact/signals";
import type { Point } from "../core/scene";
import { level, roundScale, work } from "../state/work";
import type { BRUSHES } from "./brushes";

/** The shapes that are drawn by dragging out a box. */
export type Shape = "box" | "slope";
export type Tool = "select" | keyof typeof BRUSHES | "launcher" | "dummy" | "spawn";

export type Selection =
  { list: "blocks" | "launchers" | "dummies"; index: number } | { list: "spawn" | "bounds"; index?: never };

export const tool = signal<Tool>("select");
export const shape = signal<Shape>("box");
export const snapping = signal(true);
/** In pixels. */
export const grid = signal(16);
export const chosen = signal<Selection | undefined>(undefined);

/** What is chosen, unless an undo has taken it away. */
export const selection = computed(() => {
  const wanted = chosen.value;
  if (!wanted || !level.value[wanted.list]) return undefined;
  return wanted.index === undefined || level.value[wanted.list]?.[wanted.index] ? wanted : undefined;
});

effect(() => {
  void work.visits.value;
  chosen.value = undefined;
  grid.value = 16 * roundScale.value;
});

/** The least that anything moves or measures. */
export function step(): number {
  return snapping.peek() ? grid.peek() : Math.min(1, grid.peek() / 16);
}

export function snap([x, y]: Point): Point {
  return [Math.round(x / step()) * step(), Math.round(y / step()) * step()];
}
