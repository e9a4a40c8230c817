// Firing a missile at will.

import type { Point } from "../core/scene";
import { camera } from "../draw/camera";
import { report } from "../state/notices";
import { frames, transport } from "../state/work";
import { pointerAt } from "./pointer";

/** From the mouse if it is on the canvas, and otherwise from ahead of the player and above. */
export function fireAtWill(): void {
  transport.takeOver();
  const { x, y, height, facing } = frames.now.player;
  const range = Math.min(camera.area[2], camera.area[3]) * 0.4;
  const from: Point = pointerAt() ?? [x + facing * range, y - height - range / 3];
  try {
    transport.fire(...from, (Math.atan2(y - height / 2 - from[1], x - from[0]) * 180) / Math.PI);
  } catch (error) {
    report("No missile was fired", error);
  }
}
