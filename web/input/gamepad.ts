// Gamepads, in the standard layout.

import { Button } from "../core/frame";
import { transport } from "../state/work";
import { hold, tilt } from "./controls";

/** The button at each index: the face buttons, the shoulders, and from 12 the cross. */
const LAYOUT: Record<number, number> = {
  0: Button.jump,
  1: Button.dash,
  2: Button.run,
  3: Button.lift,
  5: Button.dash,
  7: Button.run,
  12: Button.up,
  13: Button.down,
  14: Button.left,
  15: Button.right,
};
/** On a pad of another layout these may be any buttons, so there they do nothing. */
const COMMANDS: Record<number, () => void> = { 8: transport.restart, 9: transport.togglePause };
/** The stick's tilt is rounded to this many steps each way, so that its jitter does not bloat the recording. */
const STEPS = 20;
/** How far up or down the stick goes before it counts as that button. */
const VERTICAL = 0.6;

let pressedBefore = new Set<number>();

export function pollGamepads(): void {
  const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  const pressed = new Set(
    pads.flatMap(({ buttons, mapping }) =>
      buttons.flatMap(({ pressed }, index) =>
        pressed && (mapping === "standard" || !COMMANDS[index]) ? [index] : [],
      ),
    ),
  );
  const axis = (index: number) =>
    pads
      .map((pad) => pad.axes[index] ?? 0)
      .reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most), 0);

  let buttons = axis(1) < -VERTICAL ? Button.up : axis(1) > VERTICAL ? Button.down : 0;
  for (const index of pressed) {
    buttons |= LAYOUT[index] ?? 0;
    if (!pressedBefore.has(index)) COMMANDS[index]?.();
  }
  pressedBefore = pressed;
  hold("gamepad", buttons);
  tilt(Math.round(axis(0) * STEPS) / STEPS + 0);
}
