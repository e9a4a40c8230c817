// The level and the tuning as the workers get them. Each changes only when a search's answer may.

import { computed, signal } from "@preact/signals";
import { Connection } from "../core/remote";
import { type Param, params } from "../core/wasm";
import { report } from "../state/notices";
import { baseline, level, pinned, tickRate, tuning, work } from "../state/work";
import type { Calls } from "./verdictWorker";

/** The groups of parameters that the search takes no account of. */
const MISSILE_GROUPS = ["Knockback", "Missiles"];
const LOOK_GROUPS = ["Camera", "Effects"];

const playParams = params.filter(({ group }) => !LOOK_GROUPS.includes(group));
export const movementParams = playParams.filter(({ group }) => !MISSILE_GROUPS.includes(group));

/** Whether the search runs and its results are drawn, whichever tab is open. */
export const enabled = signal(true);

export const hasGoal = computed(() => level.value.blocks.some(({ kind }) => kind === "goal"));
/** Whether any launcher fires at the player. */
export const isArmed = computed(() => !!level.value.launchers?.some(({ target }) => target === undefined));

/** The values of some parameters, as JSON. */
export function valuesOf(values: Record<string, unknown>, wanted: Param[]): string {
  return JSON.stringify(
    values,
    wanted.map(({ name }) => name),
  );
}

export const present = computed(() => valuesOf(tuning.value, movementParams));
export const compared = computed(() => valuesOf(pinned.value ?? baseline.value, movementParams));
export const armed = computed(() => (isArmed.value ? valuesOf(tuning.value, playParams) : undefined));
/** Whether there is another tuning to show gains and losses against. */
export const isRetuned = computed(() => present.value !== compared.value);

/** The scene file, as it was when its level last changed. */
export const built = computed(() => {
  void [level.value, tickRate.value, work.visits.value];
  return { scene: work.designText.peek() };
});

let designs = 0;
/** Goes up whenever the level or the movement changes. */
export const designId = computed(() => {
  void [built.value, present.value];
  return ++designs;
});

export type VerdictWorker = Connection<Calls>;

export function startVerdictWorker(): VerdictWorker {
  return new Connection(new Worker(new URL("./verdictWorker.ts", import.meta.url), { type: "module" }));
}

export function fail(error: unknown): undefined {
  if (enabled.peek()) report("The search stopped", error);
  enabled.value = false;
}
