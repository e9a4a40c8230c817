// A beetle. A character of its own walks, and a sensor that is kept on it says when the player touches it.

import { Button } from "hangtime";

/** In its own widths a second. */
const PACE = 2;

export class Enemy {
  /** -1 for left, or 1. */
  heading = -1;
  #world;
  /** Where its feet are when its sensor is at its own place. */
  #home;

  /**
   * @param {import("hangtime").World} world
   * @param {number} sensor The id of a sensor, which gives it its place and its size.
   * @param {readonly [number, number, number, number]} rect
   */
  constructor(world, sensor, [left, top, width, height]) {
    this.#world = world;
    this.#home = { x: left + width / 2, y: top + height };
    this.sensor = sensor;
    const tuning = { run_speed: PACE * width, body_width: width, body_height: height };
    this.index = world.addCharacter([this.#home.x, this.#home.y], { tuning });
    /** Its body a tick ago. */
    this.before = this.body;
  }

  get body() {
    return this.#world.character(this.index);
  }

  /** After a teleport, a sensor that moved to it would touch all that lies on the way. */
  renewSensor() {
    const { x, y, width, height } = this.body;
    this.#world.removeBlock(this.sensor);
    this.sensor = this.#world.addBlock({ kind: "sensor", rect: [x - width / 2, y - height, width, height] });
    this.#home = { x, y };
    this.before = this.body;
  }

  /** Steers it for the next tick. It turns back at a wall or a drop. */
  walk() {
    const world = this.#world;
    this.before = this.body;
    const { x, y, vx, vy, width, height, grounded, wallLeft, wallRight } = this.before;
    const groundAhead = world.castRay([x + (this.heading * width) / 2, y - height], [0, 2 * height]);
    if ((this.heading < 0 ? wallLeft : wallRight) || (grounded && !groundAhead)) this.heading *= -1;
    world.inputFor(this.index, this.heading < 0 ? Button.Left : Button.Right);

    // The sensor goes to where this tick will take the body.
    const [dx, dy] = world.blockOffset(this.sensor);
    const next = { x: x + vx / world.tickRate, y: y + vy / world.tickRate };
    world.moveBlock(this.sensor, [next.x - this.#home.x - dx, next.y - this.#home.y - dy]);
  }
}
