// The moment in which a block goes: a pick-up floats off, a door slides open and a floor falls.
// The level has changed already, so this is only for show, and reduced motion switches it off.

import { type Happenings, Reacted } from "../core/frame";
import { itemOf } from "../core/items";
import type { Level, Point } from "../core/scene";
import { reducedMotion } from "../state/preferences";
import { drawBlock } from "./blocks";
import { puff } from "./effects";
import { itemColour } from "./items";
import type { View } from "./layers";
import { palette } from "./palette";
import { faded } from "./pen";
import { type Placed, placedBounds, placedMiddle, within } from "./placed";

/** Seconds. */
const LIFETIME = 0.35;
const MOST_REMNANTS = 60;

/** `age` goes from 0 to 1. */
let remnants: { placed: Placed; age: number }[] = [];

export function leaveRemnants({ reactions }: Happenings, level: Level): void {
  if (reducedMotion.peek()) return;
  for (const { id, reacted, offsetX, offsetY } of reactions) {
    const block = level.blocks[id];
    if (!block) continue;
    const placed: Placed = { block, offset: [offsetX, offsetY] };
    const middle = placedMiddle(placed);
    if (reacted & (Reacted.pickup | Reacted.door | Reacted.crumble) && remnants.length < MOST_REMNANTS)
      remnants.push({ placed, age: 0 });
    if (reacted & Reacted.pickup) puff(middle, 7, [120, 120], itemColour(itemOf(block), palette()));
    if (reacted & Reacted.checkpoint) puff(middle, 18, [150, 200], palette().checkpoint);
    if (reacted & (Reacted.crumble | Reacted.crumbleEnd)) puff(middle, 9, [170, 50], palette().crumble);
  }
}

export function drawRemnants(view: View): void {
  remnants = remnants.filter(({ age }) => age < 1);
  for (const remnant of remnants) {
    const { placed, age } = remnant;
    const draw = ([dx, dy]: Point) =>
      drawBlock(view, { ...placed, offset: [placed.offset[0] + dx, placed.offset[1] + dy] }, view.time);
    const [, , width, height] = placedBounds(placed);
    const { kind } = placed.block;
    if (kind === "door")
      within(view, placed, () => draw(width > height ? [-width * age, 0] : [0, -height * age]));
    else
      faded(view, 1 - age, () => draw([0, (kind === "pickup" ? -30 * age : 60 * age * age) * view.detail]));
    // They clear away when paused too, so that a paused picture shows the level as it is.
    remnant.age += (view.seconds || 1 / 60) / LIFETIME;
  }
}
