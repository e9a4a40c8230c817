// The canvas's colours, read from theme.css.

const NAMES = {
  sky: "sky",
  grid: "grid",
  panel: "panel",
  line: "line",
  text: "text",
  muted: "muted",
  good: "good",
  warn: "warn",
  bad: "bad",
  solid: "solid",
  solidTop: "solid-top",
  oneWay: "one-way",
  hazard: "hazard",
  goal: "goal",
  ladder: "ladder",
  spring: "spring",
  pickup: "pickup",
  door: "door",
  checkpoint: "checkpoint",
  teleport: "teleport",
  sensor: "sensor",
  crumble: "crumble",
  ice: "ice",
  belt: "belt",
  hero: "hero",
  ghost: "ghost",
  missile: "missile",
};

export type Palette = Record<keyof typeof NAMES, string>;

let current: Palette | undefined;
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  current = undefined;
});

/** It is a new object whenever the colour scheme changes. */
export function palette(): Palette {
  current ??= Object.fromEntries(
    Object.entries(NAMES).map(([key, name]) => [
      key,
      getComputedStyle(document.documentElement).getPropertyValue(`--${name}`),
    ]),
  ) as Palette;
  return current;
}
