// Joins what every device holds into one input for the core.

import { Button } from "../core/frame";
import { transport } from "../state/work";

/** The buttons that each key, finger or pad holds. */
const sources = new Map<string, number>();
let stick = 0;

/** Sets the buttons that `source` holds. A new press takes over from a paused or replaying run. */
export function hold(source: string, buttons: number): void {
  const before = sources.get(source) ?? 0;
  if (buttons === before) return;
  // Shift is part of many shortcuts, and does nothing alone.
  if (buttons & ~before & ~Button.run) transport.takeOver();
  if (buttons === 0) sources.delete(source);
  else sources.set(source, buttons);
  send();
}

export function tilt(x: number): void {
  if (x === stick) return;
  if (Math.abs(x) > 0.5 && Math.abs(stick) <= 0.5) transport.takeOver();
  stick = x;
  send();
}

export function releaseAll(): void {
  sources.clear();
  send();
}

function send(): void {
  transport.input(
    [...sources.values()].reduce((all, buttons) => all | buttons, 0),
    stick,
  );
}
