// Homing missiles that are replaced as they end. No peer has any, so this steers theirs as cheaply as it can,
// and they answer only whether a move meets a wall.

import { Actor, createGame, TICK } from "../engines/engine.mjs";
import { ensure, figure } from "../harness/suite.mjs";

/** The default preset's speed, turn rate and lifetime, for a tick. */
const STRIDE = 220 * TICK;
const TURN = ((150 * Math.PI) / 180) * TICK;
const LIFETIME = 6 / TICK;
/** About the body's half size and a missile's radius. */
const REACH = 16;

/** @typedef {{ x: number, y: number, dx: number, dy: number, age: number }} Missile */

export class Swarm {
  launched = 0;

  /**
   * @param {import("./levels.mjs").Point[]} spots
   * @param {Actor} target
   */
  constructor(spots, target) {
    this.size = spots.length;
    this.target = target;
    /** @type {import("./levels.mjs").Point[]} */
    this.launchers = spots.map(([x, y]) => [x + 0.5, y - 4.5]);
    this.missiles = this.launchers.map(([x, y]) => ({ x, y, dx: 0, dy: -STRIDE, age: 0 }));
  }

  /** Where the next missile starts. It heads up. */
  launch() {
    return /** @type {import("./levels.mjs").Point} */ (this.launchers[this.launched++ % this.size]);
  }

  /** @param {Missile} missile */
  relaunch(missile) {
    const at = this.launch();
    missile.x = at[0];
    missile.y = at[1];
    missile.dx = missile.age = 0;
    missile.dy = -STRIDE;
  }

  /**
   * Turns a missile towards the target. Returns false if it has arrived or expired.
   * @param {Missile} missile
   */
  steer(missile) {
    const aimX = this.target.x - missile.x;
    const aimY = this.target.y - missile.y;
    const distance = Math.sqrt(aimX * aimX + aimY * aimY);
    const pull = (TURN * STRIDE) / distance;
    const dx = missile.dx + aimX * pull;
    const dy = missile.dy + aimY * pull;
    const scale = STRIDE / Math.sqrt(dx * dx + dy * dy);
    missile.dx = dx * scale;
    missile.dy = dy * scale;
    return distance > REACH && missile.age++ < LIFETIME;
  }

  /** @param {(missile: Missile) => boolean} meetsWall */
  flyBy(meetsWall) {
    return () => {
      for (const missile of this.missiles) {
        if (this.steer(missile) && !meetsWall(missile)) {
          missile.x += missile.dx;
          missile.y += missile.dy;
        } else this.relaunch(missile);
      }
    };
  }
}

/**
 * A unit of work is one tick of them all.
 * @param {string} engine
 * @param {import("./levels.mjs").Arena} level
 * @param {number} size
 * @param {string} [method] The game's function that flies them.
 */
export async function swarm(engine, level, size, method = "swarm") {
  const target = new Actor([level.size[0] / 2, level.size[1] / 2]);
  const missiles = new Swarm(level.spots(size), target);
  const run = Reflect.get(await createGame(engine, { level, actors: [target] }), method)(missiles);
  /** @param {number} ticks */
  const endsPerTick = (ticks) => {
    const before = missiles.launched;
    for (let tick = 0; tick < ticks; tick++) run();
    return (missiles.launched - before) / ticks;
  };
  // They all start at once, and take a while to spread out in age.
  endsPerTick(90);
  const check = () => {
    const ends = endsPerTick(20);
    ensure(ends > size / LIFETIME && ends < size / 10, `${ends} of ${size} missiles end on each tick.`);
    return `${figure(ends)} replaced each tick`;
  };
  return { run, check };
}
