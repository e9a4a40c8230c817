// Numbers as they are shown.

/** Rounded to this many decimals, without trailing zeros. */
export function figure(value: number, decimals = 1): string {
  return String(Number(value.toFixed(decimals)));
}

/** Short enough for a field, which a ratio such as 2/3 is not. */
export function short(value: number | string): string {
  return typeof value === "number" ? String(Number(value.toPrecision(6))) : value;
}

export function inTiles(pixels: number, tile: number): string {
  return `${figure(pixels / tile, 2)} tiles`;
}

/** A time on the timeline, as 7.25 s or 1:07.25. */
export function clock(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(2)} s`;
  return `${Math.floor(seconds / 60)}:${(Math.floor((seconds % 60) * 100) / 100).toFixed(2).padStart(5, "0")}`;
}
