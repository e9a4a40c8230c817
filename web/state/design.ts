// The open scene: the core that runs it, and the level and tuning that the user has now.

import { batch, computed, signal } from "@preact/signals";
import type { Level, Patch, Scene, Tuning } from "../core/scene";
import { measure, Playground, type Preset, presets } from "../core/wasm";

/** The height of the body that drawn details are made for, in pixels. */
const USUAL_BODY = 28;

const blank = new Playground('{"version": 1, "level": {"spawn": [0, 0]}}');
const first: Scene = JSON.parse(blank.design());

/** It is replaced when another scene is opened. */
export const core = signal(blank);
export const tuning = signal(first.tuning);
export const level = signal(first.level);
/** The rest of the scene. */
export const about = signal<Omit<Scene, "tuning" | "level">>(first);
/** The tuning that the scene came with, which a slider resets to. */
export const baseline = signal(first.tuning);
/** The tuning to compare with. */
export const pinned = signal<Tuning | undefined>(undefined);

/** Goes up when undo or redo brings back a run. */
export const reopenings = signal(0);

export const measures = computed(() => measure(tuning.value));
/** How large this scene's things are, beside those of the opening scene. */
export const scale = computed(() => baseline.value.body_height / USUAL_BODY);
/** The power of two that is nearest to it, which keeps grids at round numbers. */
export const roundScale = computed(() => 2 ** Math.round(Math.log2(scale.value)));

/** Runs `next` in place of the open scene. Use `openScene` to do so in a way that can be undone. */
export function load(next: Playground, kept: { baseline?: Tuning; pinned?: Tuning }): void {
  const { tuning: values, level: blocks, ...rest }: Scene = JSON.parse(next.design());
  const previous = core.peek();
  batch(() => {
    [core.value, tuning.value, level.value, about.value] = [next, values, blocks, rest];
    baseline.value = { ...values, ...kept.baseline };
    setPinned(kept.pinned);
  });
  previous.free();
}

/** Throws if the core refuses a value. Use `tune` to change the tuning in a way that can be undone. */
export function setTuning(patch: Patch): void {
  core.peek().tune(JSON.stringify(patch));
  tuning.value = { ...tuning.peek(), ...patch };
}

/** Throws if the core refuses the level. Use `edit` to change it in a way that can be undone. */
export function setLevel(next: Level): void {
  core.peek().edit(JSON.stringify(next));
  level.value = next;
}

/** Goes back to the text of this scene from when it had the level and tuning that it has now. */
export function setRun(scene: string): void {
  core.peek().reopen(scene);
  reopenings.value++;
}

/** Makes `values`, which come from `preset`, both the tuning and what sliders reset to. */
export function setPreset(preset: Preset, values: Tuning): void {
  core.peek().setPreset(presets.indexOf(preset));
  batch(() => {
    setTuning(values);
    [baseline.value, about.value] = [values, { ...about.peek(), preset: preset.name }];
  });
}

/** Use `pin` to do this in a way that can be undone. */
export function setPinned(values: Tuning | undefined): void {
  core.peek().pin(values && JSON.stringify(values));
  pinned.value = values;
}

export function rename(name: string): void {
  core.peek().rename(name || undefined);
  about.value = { ...about.peek(), name: name || undefined };
}

/** The scene file without its run. Reading it in an effect subscribes to every change of the design. */
export const designText = computed(() => {
  void [tuning.value, level.value, about.value];
  return core.value.design();
});
