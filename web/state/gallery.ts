// The scenes that come with the page, and switching preset.

import type { Tuning } from "../core/scene";
import { type Preset, scaleTuning } from "../core/wasm";
import { notify } from "./notices";
import { doc, opened, work } from "./work";

export const GALLERY = [
  { file: "playground", title: "Playground", blurb: "Jumps, one-way platforms and missiles" },
  { file: "obstacle-course", title: "Obstacle course", blurb: "Spikes, springs, ladders and a dash" },
  { file: "vault", title: "The vault", blurb: "Coins, keys, teleports and crumbling floors" },
  { file: "ice-works", title: "Ice works", blurb: "Slide, crawl, pull up and ride the belts" },
  { file: "slopes", title: "Slopes", blurb: "Ramps, crests, steep faces and a wedge" },
  { file: "lifts", title: "Lifts", blurb: "Moving platforms and a crusher" },
  { file: "wall-jump-shaft", title: "Wall-jump shaft", blurb: "Slide, kick and climb" },
  { file: "missile-swarm", title: "Missile swarm", blurb: "Hundreds of missiles at once" },
];

export function openBuiltIn(file: string): Promise<void> {
  return opened(work.openBuiltIn(file));
}

/** Each preset has a level at its own scale. */
export function openPresetLevel(preset: Preset): Promise<void> {
  return openBuiltIn(preset.name === "default" ? "playground" : `preset-${preset.name}`);
}

/** Opens the preset with its own level, unless this level is the user's or a tuning is pinned in it. */
export async function choosePreset(preset: Preset): Promise<void> {
  const { provenance, pinned, tuning } = doc.peek();
  if (provenance === "built-in" && !pinned) return openPresetLevel(preset);
  const factor = tuning.body_height / preset.tuning.body_height;
  const use = (values: Tuning) => work.change({ preset: preset.name, tuning: values, baseline: values });
  use(preset.tuning);
  const action = { label: "Scale it to my body size", run: () => use(scaleTuning(preset.tuning, factor)) };
  notify({
    text: `${preset.label}, in this level. Undo brings your tuning back.`,
    action: factor === 1 ? undefined : action,
  });
}
