import type { Tuning as Patch } from "../../../web/wasm/sim/types.js";

/** An x and a y, in pixels or pixels a second. y points down. */
export type Vector = readonly [x: number, y: number];

/** Every parameter of a scene's `tuning`. */
export type Tuning = Required<Patch>;

/** How an added character differs from the others. */
export interface CharacterOptions {
  /** Its own values, such as its run speed or its body's size. The rest follow the world's tuning. */
  tuning?: Partial<Tuning>;
  /** It collects pick-ups and touches checkpoints for the player, as a second player does and an enemy does not. */
  collects?: boolean;
}

/** A missile to fire. */
export interface Shot {
  at: Vector;
  /** In degrees: 0, the default, is right and 90 is down. */
  heading?: number;
  /** The index of the dummy to chase. Without it, the missile chases the player. */
  target?: number;
}

/** A round target for missiles. Its position is its centre. */
export interface Dummy {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
}

/** Where a cast box or ray first meets something. */
export interface CastHit {
  /** The share of the move that was done, from 0 to 1. */
  fraction: number;
  /** Where the centre is then. */
  position: Vector;
  /** The unit vector that points out of the surface. */
  normal: Vector;
  /** The block's id, or null for a side of the level's bounds. */
  id: number | null;
}

/** A block as it is now. */
export interface PlacedBlock {
  /** Its index in the scene, or what `addBlock` returned. */
  id: number;
  /** How far it has moved from its own place. */
  offset: Vector;
}
