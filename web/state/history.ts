// Undo and redo within the open scene.

import { batch, signal } from "@preact/signals";
import type { Level, Patch, Tuning } from "../core/scene";
import { core, level, pinned, setLevel, setPinned, setRun, setTuning, tuning } from "./design";
import { explain } from "./notices";

interface Design {
  tuning: Tuning;
  level: Level;
  pinned: Tuning | undefined;
  /** The whole scene's text, for a step that replaces the run. */
  run?: string;
}

export interface History {
  past: readonly Design[];
  future: readonly Design[];
}

/** Steps are forgotten, the oldest first, once their lists of blocks add up to this many entries. */
const MOST_BLOCKS = 10_000_000;

export const NO_HISTORY: History = { past: [], future: [] };
export const history = signal(NO_HISTORY);

/** Changes with this name are one step, until something else is done. */
let gesture: string | undefined;
addEventListener("pointerdown", endGesture, { capture: true });

export function endGesture(): void {
  gesture = undefined;
}

/** Changes some of the tuning. Throws if the core refuses a value. */
export function tune(patch: Patch, name = Object.keys(patch).join()): void {
  if (Object.entries(patch).some(([key, value]) => tuning.peek()[key] !== value))
    record(name, () => setTuning(patch));
}

/** Changes the level. Throws if the core refuses it. Edits with the same `name` in a row are one step. */
export function edit(next: Level, name?: string): void {
  record(name, () => setLevel(next));
}

/** Keeps a tuning to compare with, or lets it go. With `swapped`, that becomes the tuning in the same step. */
export function pin(values: Tuning | undefined, swapped?: Tuning): void {
  record(undefined, () => {
    setPinned(values);
    if (swapped) setTuning(swapped);
  });
}

/** Lets undo bring back the run that is about to be replaced. */
export function keepRun(): void {
  record(undefined, () => {}, now(true));
}

function record(name: string | undefined, change: () => void, before = now()): void {
  batch(() => {
    change();
    if (name !== undefined && name === gesture) return;
    const most = Math.ceil(MOST_BLOCKS / (before.level.blocks.length + 1000));
    history.value = { past: [...history.peek().past, before].slice(-most), future: [] };
    gesture = name;
  });
}

/** Takes one step to the `past` or the `future`. Returns false if there is none. */
export function travel(to: keyof History): boolean {
  const from = to === "past" ? "future" : "past";
  const steps = history.peek();
  const design = steps[to].at(-1);
  if (!design) return false;
  const leaving = now(design.run !== undefined);
  batch(() => {
    if (design.level !== leaving.level) setLevel(design.level);
    if (design.tuning !== leaving.tuning) setTuning(design.tuning);
    if (design.pinned !== leaving.pinned) setPinned(design.pinned);
    if (design.run !== undefined) setRun(design.run);
    history.value = { ...steps, [to]: steps[to].slice(0, -1), [from]: [...steps[from], leaving] };
  });
  endGesture();
  return true;
}

function now(withRun = false): Design {
  const run = withRun ? core.peek().scene() : undefined;
  return { tuning: tuning.peek(), level: level.peek(), pinned: pinned.peek(), run };
}

/** As `edit`, for a drag: where the core refuses the level, the last one that it took stays. */
export function tryEdit(next: Level, name: string): void {
  try {
    edit(next, name);
  } catch (error) {
    explain(error);
  }
}
