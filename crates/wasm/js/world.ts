import { Sim } from "../../../web/wasm/sim/sim.js";
import {
  type Block,
  BlockRow,
  DummyRow,
  HitRow,
  type Scene,
  type WorldEvent,
} from "../../../web/wasm/sim/types.js";
import {
  checkId,
  checkKeys,
  checkNumber,
  checkStick,
  checkType,
  checkVector,
  checkWhole,
  refuse,
} from "./check.js";
import { toJson } from "./json.js";
import { checkLoaded, copy, heap, heapBytes } from "./load.js";
import { type Character, mapRows, toCharacter } from "./rows.js";
import type { CastHit, CharacterOptions, Dummy, PlacedBlock, Shot, Tuning, Vector } from "./types.js";

const ALL_BUTTONS = 255;
const SHOT_KEYS: (keyof Shot)[] = ["at", "heading", "target"];
const OPTION_KEYS: (keyof CharacterOptions)[] = ["tuning", "collects"];
const CENTRED = new Float64Array(0);

/**
 * A running simulation. The first character is the player, which missiles chase.
 * A call that throws has changed nothing.
 */
export class World {
  #live: Sim | undefined;
  #mostTicks: number;

  /** @param scene A scene object, or the text of a scene file. Its recorded inputs are not played. */
  constructor(scene: Scene | object | string) {
    checkLoaded();
    this.#live = new Sim(typeof scene === "string" ? scene : toJson("scene", scene, ""));
    this.#mostTicks = Sim.most_ticks();
  }

  /**
   * Sets the player's controls until the next call. A press that ends before the next step still counts.
   * @param buttons Values of {@link Button}, combined with `|`.
   * @param stick From -1 (left) to 1 (right). The left and right buttons override it.
   */
  input(buttons: number, stick = 0): void {
    this.#input(0, buttons, stick);
  }

  /** As {@link input}, for any character. */
  inputFor(character: number, buttons: number, stick = 0): void {
    this.#input(this.#existing(character), buttons, stick);
  }

  /** As {@link input}, for all characters at once. Each array has one item for each of them. */
  inputAll(buttons: Uint8Array, sticks?: Float64Array): void {
    const count = this.characterCount;
    if (!(buttons instanceof Uint8Array)) refuse("buttons", "a Uint8Array", buttons);
    if (buttons.length !== count) refuse("buttons.length", `${count}`, buttons.length);
    if (sticks !== undefined) {
      if (!(sticks instanceof Float64Array)) refuse("sticks", "a Float64Array", sticks);
      if (sticks.length !== count) refuse("sticks.length", `${count}`, sticks.length);
      const bad = sticks.findIndex((stick) => !(Math.abs(stick) <= 1));
      if (bad >= 0) checkStick(`sticks[${bad}]`, sticks[bad] as number);
    }
    this.#sim().input_all(buttons, sticks ?? CENTRED);
  }

  /** Plays some ticks. */
  step(ticks = 1): void {
    checkWhole("ticks", ticks, this.#mostTicks);
    this.#sim().step(ticks);
  }

  /** Plays some ticks, and returns what happened on them, in order. */
  stepWithEvents(ticks = 1): WorldEvent[] {
    checkWhole("ticks", ticks, this.#mostTicks);
    const json = this.#sim().step_with_events(ticks);
    const events: WorldEvent[] = json ? JSON.parse(json) : [];
    // JSON leaves out what is false of a jump.
    return events.map((event) =>
      event.type === "jump" ? Object.assign({ air: false, wall: false }, event) : event,
    );
  }

  /** Changes some parameters from the next tick on. */
  tune(values: Partial<Tuning>): void {
    this.#sim().tune(toJson("tuning", values));
  }

  /**
   * Saves the state, with held controls and every edit. It holds neither the scene's level nor the world's tuning.
   * @param into As for {@link readCharacters}.
   */
  snapshot(into?: Uint8Array): Uint8Array {
    const start = this.#sim().save() >>> 0;
    return copy(heapBytes(), start, this.#sim().saved_length(), into);
  }

  /** Goes back to a snapshot of this level, keeping the present tuning. */
  restore(snapshot: Uint8Array): void {
    if (!(snapshot instanceof Uint8Array)) refuse("snapshot", "a Uint8Array", snapshot);
    this.#sim().restore(snapshot);
  }

  /** Adds a character with its feet at `position`, or the nearest free place, and returns its index. */
  addCharacter(position: Vector, options: CharacterOptions = {}): number {
    checkVector("position", position);
    checkKeys("options", options, OPTION_KEYS);
    const { tuning, collects = false } = options;
    checkType("collects", collects, "boolean");
    const values = tuning === undefined ? undefined : toJson("tuning", tuning);
    return this.#sim().add_character(position[0], position[1], values, collects);
  }

  /** Removes a character. Those after it move down one index. A world keeps at least one. */
  removeCharacter(character: number): void {
    this.#sim().remove_character(this.#existing(character));
  }

  /** Gives a character these values of its own, instead of any that it had. With `{}` it has the world's. */
  tuneCharacter(values: Partial<Tuning>, character = 0): void {
    this.#sim().tune_character(this.#existing(character), toJson("tuning", values));
  }

  /** Puts a character's feet at `position`, or the nearest free place. It keeps its velocity. */
  setPosition(position: Vector, character = 0): void {
    checkVector("position", position);
    this.#sim().set_position(this.#existing(character), position[0], position[1]);
  }

  /** Replaces a character's whole velocity. Steering and gravity go on to change it as usual. */
  setVelocity(velocity: Vector, character = 0): void {
    checkVector("velocity", velocity);
    this.#sim().set_velocity(this.#existing(character), velocity[0], velocity[1]);
  }

  /** Launches a character upward at this speed, as a spring does. */
  launch(speed: number, character = 0): void {
    checkNumber("speed", speed);
    this.#sim().launch(this.#existing(character), speed);
  }

  /** Puts a character back at the spawn now, with no event. */
  respawn(character = 0): void {
    this.#sim().respawn(this.#existing(character));
  }

  /** Sets where characters respawn, until a checkpoint is touched. */
  setSpawn(position: Vector): void {
    checkVector("spawn", position);
    this.#sim().set_spawn(position[0], position[1]);
  }

  /** Sets how many of an item the player has. The next step tells of a door that this opens. */
  setItem(item: string, count: number): void {
    checkType("item", item, "string");
    checkWhole("count", count, 2 ** 32 - 1);
    this.#sim().set_item(item, count);
  }

  /** Adds a block, and returns an id that no block has had. Its path starts now, and a body that it buries is freed. */
  addBlock(block: Block): number {
    return this.#sim().add_block(toJson("block", block));
  }

  /** Removes a block for good. */
  removeBlock(id: number): void {
    checkId("id", id);
    this.#sim().remove_block(id);
  }

  /** Moves a block by this much over the next step. It carries and pushes as a path does. */
  moveBlock(id: number, by: Vector): void {
    checkId("id", id);
    checkVector("by", by);
    this.#sim().move_block(id, by[0], by[1]);
  }

  /**
   * Takes a block out of play or puts it back. That also brings back one that was collected or has crumbled,
   * and shuts a door, unless the player has what opens it.
   */
  setBlockEnabled(id: number, enabled: boolean): void {
    checkId("id", id);
    checkType("enabled", enabled, "boolean");
    this.#sim().set_block_enabled(id, enabled);
  }

  /** Pushes a character as a hit does: from `velocity`, fading by `missile_resistance`. */
  push(velocity: Vector, character = 0): void {
    checkVector("velocity", velocity);
    this.#sim().push(this.#existing(character), velocity[0], velocity[1]);
  }

  /** Fires a missile, which starts to move on the next tick, and returns its id. */
  fire(shot: Shot): number {
    checkVector("at", shot?.at);
    checkKeys("shot", shot, SHOT_KEYS);
    const { at, heading = 0, target } = shot;
    checkNumber("heading", heading);
    if (target !== undefined) checkId("target", target);
    return this.#sim().fire(at[0], at[1], heading, target);
  }

  /** Removes a missile, with no event. Returns false if its flight had already ended. */
  removeMissile(id: number): boolean {
    checkWhole("id", id, Number.MAX_SAFE_INTEGER);
    return this.#sim().remove_missile(id);
  }

  /** Removes every missile, with no event. */
  clearMissiles(): void {
    this.#sim().clear_missiles();
  }

  /** How many ticks have been played. */
  get tick(): number {
    return this.#sim().tick();
  }

  /** Ticks a second. */
  get tickRate(): number {
    return this.#sim().tick_rate();
  }

  /** A copy of every parameter. */
  get tuning(): Tuning {
    return JSON.parse(this.#sim().tuning());
  }

  /** How many of each item the player has. One that it has none of is left out. */
  get items(): Record<string, number> {
    return Object.fromEntries(JSON.parse(this.#sim().items()));
  }

  /** The id of the checkpoint at which characters respawn, if there is one. */
  get checkpoint(): number | null {
    return this.#sim().checkpoint() ?? null;
  }

  /** 16 hexadecimal digits. Equal scenes and inputs give equal hashes on every platform. */
  stateHash(): string {
    return this.#sim().state_hash().toString(16).padStart(16, "0");
  }

  /** The first character, as it is now. */
  get player(): Character {
    return this.#character(0);
  }

  /** Any character, as it is now. */
  character(character: number): Character {
    return this.#character(this.#existing(character));
  }

  get characterCount(): number {
    return this.#sim().character_count();
  }

  get missileCount(): number {
    return this.#sim().missile_count();
  }

  /**
   * Every character, as rows of {@link CharacterRow}. The array is yours: later calls do not change it.
   * @param into An array to fill, to save making one. The result is the part of it that was filled.
   */
  readCharacters(into?: Float64Array): Float64Array {
    return this.#copy(this.#sim().read_characters(), into);
  }

  /** Every missile, the oldest first, as rows of {@link MissileRow}. `into` is as for {@link readCharacters}. */
  readMissiles(into?: Float64Array): Float64Array {
    return this.#copy(this.#sim().read_missiles(), into);
  }

  /** The dummies, in the level's order. */
  get dummies(): Dummy[] {
    return mapRows(this.#table(this.#sim().read_dummies()), DummyRow, (read) => ({
      x: read(DummyRow.X),
      y: read(DummyRow.Y),
      vx: read(DummyRow.VX),
      vy: read(DummyRow.VY),
      radius: read(DummyRow.Radius),
    }));
  }

  /** The ids of the blocks under a character's feet, in order. */
  supports(character = 0): number[] {
    return [...this.#table(this.#sim().read_supports(this.#existing(character)))];
  }

  /** A copy of a block as a scene has it, at its own place. */
  block(id: number): Block {
    checkId("id", id);
    return JSON.parse(this.#sim().block(id));
  }

  /** How far a block has moved from its own place. */
  blockOffset(id: number): Vector {
    checkId("id", id);
    return [...this.#table(this.#sim().read_offset(id))] as [number, number];
  }

  /** Whether a block is there: not collected, open, crumbled or switched off. */
  isBlockEnabled(id: number): boolean {
    checkId("id", id);
    return this.#sim().is_block_enabled(id);
  }

  /** How near a crumbling block is to giving way: 0 until it is stood on, and 1 once it has gone. */
  crumbleProgress(id: number): number {
    checkId("id", id);
    return this.#sim().crumble_progress(id);
  }

  /** The blocks that are there, and are in an area or may move into it, in order of id: those to draw. */
  blocksNear(topLeft: Vector, size: Vector): PlacedBlock[] {
    checkVector("topLeft", topLeft);
    checkVector("size", size, 0);
    const table = this.#table(this.#sim().read_blocks(topLeft[0], topLeft[1], size[0], size[1]));
    const pieces = mapRows<PlacedBlock>(table, BlockRow, (read) => ({
      id: read(BlockRow.Id),
      offset: [read(BlockRow.X), read(BlockRow.Y)],
    }));
    return pieces.sort((a, b) => a.id - b.id).filter(({ id }, index) => id !== pieces[index - 1]?.id);
  }

  /** Moves a box from `centre` by `by`. Solids, shut doors and the level's sides stop it, and one-ways do from above. */
  castBox(centre: Vector, size: Vector, by: Vector): CastHit | null {
    checkVector("centre", centre);
    checkVector("size", size, 0);
    checkVector("by", by);
    const table = this.#table(this.#sim().read_cast(centre[0], centre[1], size[0], size[1], by[0], by[1]));
    const hits = mapRows<CastHit>(table, HitRow, (read) => ({
      fraction: read(HitRow.Fraction),
      position: [read(HitRow.X), read(HitRow.Y)],
      normal: [read(HitRow.NormalX), read(HitRow.NormalY)],
      id: read(HitRow.Id) < 0 ? null : read(HitRow.Id),
    }));
    return hits[0] ?? null;
  }

  /** As {@link castBox}, for a point. */
  castRay(from: Vector, by: Vector): CastHit | null {
    checkVector("from", from);
    return this.castBox(from, [0, 0], by);
  }

  /** Gives back the world's memory now, rather than when it is collected. */
  free(): void {
    this.#live?.free();
    this.#live = undefined;
  }

  #sim(): Sim {
    if (this.#live === undefined) throw new Error("world: used after free()");
    return this.#live;
  }

  #existing(character: number): number {
    checkWhole("character", character, this.characterCount - 1);
    return character;
  }

  #input(character: number, buttons: number, stick: number): void {
    checkWhole("buttons", buttons, ALL_BUTTONS);
    checkStick("stick", stick);
    this.#sim().input(character, buttons, stick);
  }

  #character(character: number): Character {
    const row = this.#sim().read_character(character) >>> 3;
    return toCharacter(heap(), row);
  }

  /** The table that was just filled at `address`. It is good until the next call. */
  #table(address: number): Float64Array {
    const start = address >>> 3;
    return heap().subarray(start, start + this.#sim().table_length());
  }

  #copy(address: number, into: Float64Array | undefined): Float64Array {
    return copy(heap(), address >>> 3, this.#sim().table_length(), into);
  }
}
