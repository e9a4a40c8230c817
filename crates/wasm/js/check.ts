// Checks of what WebAssembly would silently turn into a number. The core checks the ranges of its own.

import type { Vector } from "./types.js";

export function refuse(field: string, wanted: string, value: unknown): never {
  throw new Error(`${field}: must be ${wanted}, not ${show(value)}`);
}

function show(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (Array.isArray(value))
    return value.length > 4 ? `a list of ${value.length}` : `[${value.map(show).join(", ")}]`;
  return Object(value) === value ? `this ${(value as object).constructor?.name ?? "object"}` : String(value);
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

export function checkType(field: string, value: unknown, type: "boolean" | "string"): void {
  if (typeof value !== type) refuse(field, `a ${type}`, value);
}

/** Checks the id of a block, or the index of a dummy. */
export function checkId(field: string, value: number): void {
  checkWhole(field, value, 2 ** 32 - 1);
}

/** Whether `value` is an object whose fields are all that it holds, unlike a `Map`, a `Date` or a `Promise`. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Refuses a key that would be ignored. */
export function checkKeys(field: string, value: object, known: readonly string[]): void {
  if (!isRecord(value)) refuse(field, "an object", value);
  for (const key in value) {
    if (!known.includes(key) && value[key] !== undefined) {
      throw new Error(`${field}: unknown key "${key}"; use one of ${known.join(", ")}`);
    }
  }
}
