// Loads the Rust core, and reads its tables.

import init, * as wasm from "../wasm/playground/playground.js";
import type { Measures, ParamEntry, PresetEntry, Ruler } from "../wasm/playground/types";
import type { Patch, Tuning } from "./scene";

await init();

export const Playground = wasm.Playground;
export type Playground = wasm.Playground;

export type Param = ParamEntry;
export type Preset = PresetEntry & { tuning: Tuning };

export const params: Param[] = JSON.parse(wasm.paramTable());
export const presets: Preset[] = JSON.parse(wasm.presetTable());

/** Calls a function of the core that takes a tuning, and numbers, and answers in JSON. */
function ask<Answer, Args extends number[]>(call: (tuning: string, ...args: Args) => string) {
  return (tuning: Tuning, ...args: Args): Answer => JSON.parse(call(JSON.stringify(tuning), ...args));
}

export const measure = ask<Measures, []>(wasm.measureTuning);
export const measureRuler = ask<Ruler | null, []>(wasm.measureRuler);
export const scaleTuning = ask<Tuning, [factor: number]>(wasm.scaleTuning);
export const fitJump = ask<Patch, [height: number, seconds: number]>(wasm.fitJump);
export const fitApex = ask<Patch, [x: number, y: number]>(wasm.fitApex);
export const fitLanding = ask<Patch, [distance: number]>(wasm.fitLanding);

export function springPowerFor(tuning: Tuning): number {
  return wasm.springPower(JSON.stringify(tuning));
}

export function sliderRangeFor({ name }: Param, bodyHeight: number): [number, number] {
  return [...wasm.sliderRange(name, bodyHeight)] as [number, number];
}

/** The values in a tuning file, or nothing if it is a scene file. Throws if it is neither. */
export function tuningInFile(text: string): Patch | undefined {
  const values = wasm.tuningInFile(text);
  return values === undefined ? undefined : JSON.parse(values);
}
