export {
  type Block,
  Button,
  CharacterRow,
  Flag,
  type Level,
  MissileRow,
  type Scene,
  type WorldEvent,
} from "../../../web/wasm/sim/types.js";
export { default } from "./load.js";
export type { Character } from "./rows.js";
export type { CastHit, CharacterOptions, Dummy, PlacedBlock, Shot, Tuning, Vector } from "./types.js";
export { World } from "./world.js";
