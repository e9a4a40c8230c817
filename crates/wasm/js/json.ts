// Objects cross into WebAssembly as JSON, so no getter of a caller's runs, or throws, inside it.

import { isRecord, refuse } from "./check.js";

/** No scene is nested nearly so deep, so an object that is probably holds itself. */
const DEEPEST = 32;

/**
 * As `JSON.stringify`, but it refuses what that would silently change, such as NaN or a `Map`.
 * @param field What an error calls `value`.
 * @param prefix What an error puts before the keys of `value`.
 */
export function toJson(field: string, value: unknown, prefix = `${field}.`): string {
  const keys: (string | number)[] = [];
  const refuseHere = (wanted: string, part: unknown) => {
    const path = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
    refuse(path.startsWith(".") ? prefix + path.slice(1) : field + path, wanted, part);
  };
  const checkPart = (key: string | number, part: unknown) => {
    if (keys.push(key) > DEEPEST)
      throw new Error(`${field}: holds itself, or is nested over ${DEEPEST} deep`);
    check(part);
    keys.pop();
  };
  const check = (part: unknown) => {
    if (typeof part === "number") {
      if (!Number.isFinite(part)) refuseHere("a finite number", part);
    } else if (Array.isArray(part)) {
      for (let index = 0; index < part.length; index++) checkPart(index, part[index]);
    } else if (isRecord(part)) {
      for (const key of Object.keys(part)) if (part[key] !== undefined) checkPart(key, part[key]);
    } else if (!(typeof part === "string" || typeof part === "boolean" || part === null)) {
      refuseHere("plain data, as JSON has", part);
    }
  };
  if (!isRecord(value)) refuse(field, "an object", value);
  check(value);
  return JSON.stringify(value);
}
