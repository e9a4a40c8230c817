// Checks of what WebAssembly would silently turn into a number. The core checks the ranges of its own.

import type { Vector } from "./types.js";

export function refuse(field: string, wanted: string, value: unknown): never {
  const shown =
    typeof value === "string" ? JSON.stringify(value) : Array.isArray(value) ? `[${value}]` : value;
  throw new Error(`${field}: must be ${wanted}, not ${String(shown)}`);
}

export function checkNumber(field: string, value: number): void {
  if (!Number.isFinite(value)) refuse(field, "a finite number", value);
}

export function checkWhole(field: string, value: number, most: number): void {
  if (!(Number.isInteger(value) && value >= 0 && value <= most)) {
    refuse(field, `a whole number from 0 to ${most}`, value);
  }
}

export function checkStick(field: string, value: number): void {
  if (!(typeof value === "number" && Math.abs(value) <= 1)) refuse(field, "from -1 to 1", value);
}

/** Further than this a double cannot tell touching from overlapping. It is well past any level. */
const FARTHEST = 1e8;

export function checkVector(field: string, value: Vector, least = -FARTHEST): void {
  const fits = (part: number) => typeof part === "number" && part >= least && part <= FARTHEST;
  if (!(value?.length === 2 && fits(value[0]) && fits(value[1]))) {
    refuse(field, `[x, y], each from ${least} to ${FARTHEST}`, value);
  }
}

/** `value` as JSON, which would write NaN and Infinity as null. Its fields' names start with `prefix`. */
export function toJson(field: string, value: object, prefix: string): string {
  if (typeof value !== "object" || value === null) refuse(field, "an object", value);
  const json = JSON.stringify(value);
  if (json.includes("null")) checkNumbersIn(value, prefix);
  return json;
}

function checkNumbersIn(value: unknown, path: string): void {
  if (typeof value === "number") checkNumber(path, value);
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    checkNumbersIn(item, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key);
  }
}
