// Joins what every device holds into one input for the core.

import { effect } from "@preact/signals";
import { Button } from "../core/frame";
import { core } from "../state/design";
import { takeOver } from "../state/transport";

/** The buttons that each key, finger or pad holds. */
const sources = new Map<string, number>();
let stick = 0;

effect(send);

/** Sets the buttons that `source` holds. A new press takes over from a paused or replaying run. */
export function hold(source: string, buttons: number): void {
  const before = sources.get(source) ?? 0;
  if (buttons === before) return;
  // Shift is part of many shortcuts, and does nothing alone.
  if (buttons & ~before & ~Button.run) takeOver();
  if (buttons === 0) sources.delete(source);
  else sources.set(source, buttons);
  send();
}

export function tilt(x: number): void {
  if (x === stick) return;
  if (Math.abs(x) > 0.5 && Math.abs(stick) <= 0.5) takeOver();
  stick = x;
  send();
}

export function releaseAll(): void {
  sources.clear();
  send();
}

function send(): void {
  core.value.input(
    [...sources.values()].reduce((all, buttons) => all | buttons, 0),
    stick,
  );
}
