export type { WorldEvent } from "./events.js";
export { default } from "./load.js";
export { type Character, CharacterRow, Flag, MissileRow } from "./rows.js";
export type { Tuning } from "./tuning.js";
export { Button, type CastHit, type Dummy, type PlacedBlock, type Shot, type Vector } from "./types.js";
export { World } from "./world.js";
