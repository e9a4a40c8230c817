// The files and images of imported levels, which stay with their scenes while the page is open.

import { computed, effect, signal } from "@preact/signals";
import { addLayer, Depth } from "../draw/layers";
import { blockOpacity } from "../draw/terrain";
import { current } from "../state/autosave";
import type { Art } from "./art";
import type { Dropped } from "./types";

/** Each holds a worker. Two let undo go back from one import to the one before. */
const KEPT = 2;
/** Enough to tell what collides, over the level's own images. */
const BLOCK_OPACITY = 0.3;

type Shown = { save: string; files: Dropped[]; art?: Art };

const kept = signal<Shown[]>([]);
const open = computed(() => kept.value.find(({ save }) => save === current.value.id));

/** Gives the scene that has just been opened its files, and its images if it has any. */
export function show(files: Dropped[], art?: Art): void {
  const all = [...kept.peek(), { save: current.peek().id, files, art }];
  kept.value = all.slice(-KEPT);
  for (const { art } of all.slice(0, -KEPT)) art?.close();
}

export function filesOfOpenLevel(): Dropped[] {
  return open.peek()?.files ?? [];
}

addLayer(Depth.art, ({ ctx }) => open.peek()?.art?.draw(ctx));
effect(() => {
  blockOpacity.value = open.value?.art ? BLOCK_OPACITY : 1;
});
