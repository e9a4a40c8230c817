// The things that are drawn on the playground's canvas, from back to front.

import type { Frame, Missile } from "../core/frame";
import type { Items } from "../core/items";
import type { Level } from "../core/scene";
import type { Pen } from "./pen";

export interface View extends Pen {
  /** The bodies, and the missiles that are in view, part-way between the last two ticks. */
  frame: Frame;
  missiles: Missile[];
  /** How far between them, from 0 to 1. */
  blend: number;
  /** The level on the tick that is shown. */
  level: Level;
  /** What the player has on that tick. */
  items: Items;
  /** The place in the run that looks move by, in seconds. With reduced motion it stays 0. */
  time: number;
  /** Seconds of play since the last frame: 0 when paused, and fewer in slow motion. */
  seconds: number;
}

export const Depth = {
  paper: 0,
  art: 10,
  blocks: 20,
  marks: 30,
  trails: 40,
  figures: 50,
  effects: 60,
  handles: 70,
} as const;

const layers: { depth: number; draw: (view: View) => void }[] = [];

/** `draw` is called on every frame. Returns the function that removes it. */
export function addLayer(depth: number, draw: (view: View) => void): () => void {
  const layer = { depth, draw };
  layers.push(layer);
  layers.sort((a, b) => a.depth - b.depth);
  return () => void layers.splice(layers.indexOf(layer), 1);
}

export function drawLayers(view: View): void {
  for (const { draw } of layers) {
    view.ctx.save();
    draw(view);
    view.ctx.restore();
  }
}
